package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"git-ws/review/view"
)

// span is some text in one style.
type span struct {
	style style
	text  string
}

func (s style) of(text string) span { return span{s, text} }

// printer writes lines for people. All text passes through [view.Safe] here, so
// no command has to remember it. A failure to write is reported by the last Flush.
type printer struct {
	out     *bufio.Writer
	color   bool
	watched bool // a person reads it, not a program
	width   int  // 0 for no wrapping
}

// printer returns a printer for a few lines.
func (a *app) printer() (*printer, error) {
	repo, err := a.repo()
	if err != nil {
		return nil, err
	}
	color, err := a.useColor(repo)
	return &printer{out: a.out, color: color, watched: isWatched(), width: screenWidth()}, err
}

// printerAnywhere is for the commands that also work with no repository, or with one whose settings are wrong.
func (a *app) printerAnywhere() *printer {
	p, err := a.printer()
	if err != nil {
		return &printer{out: a.out, color: a.color == always, width: screenWidth()}
	}
	return p
}

// paged returns a printer for output that may be long.
func (a *app) paged() (*printer, error) {
	if err := a.startPager(); err != nil {
		return nil, err
	}
	return a.printer()
}

func (p *printer) write(style style, safe string) {
	if p.color && style != plain && safe != "" {
		safe = "\x1b[" + string(style) + "m" + safe + "\x1b[m"
	}
	_, _ = p.out.WriteString(safe) // See [printer].
}

// failed reports whether there is no use in printing more.
func (p *printer) failed() bool {
	_, err := p.out.Write(nil)
	return err != nil
}

// line prints one line, whole.
func (p *printer) line(spans ...span) {
	for _, span := range spans {
		p.write(span.style, view.Safe(span.text))
	}
	p.write(plain, "\n")
}

// flow prints one line, and on a terminal wraps it under a hanging indent.
func (p *printer) flow(indent int, spans ...span) {
	if p.width == 0 {
		p.line(spans...)
		return
	}
	if indent > p.width/2 {
		indent = 2
	}
	w := wrapper{printer: p, indent: indent}
	for _, span := range spans {
		w.add(span.style, expandTabs(view.Safe(span.text)))
	}
	p.write(plain, "\n")
}

func expandTabs(text string) string { return strings.ReplaceAll(text, "\t", "    ") }

// printJSON prints a value on one line.
func (a *app) printJSON(value any) error {
	encoder := json.NewEncoder(safeJSON{a.out})
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// safeJSON escapes the characters that JSON allows and that act on a terminal, which changes no value.
type safeJSON struct{ out *bufio.Writer }

// Write takes whole values, as an encoder gives them. The last Flush reports a failure.
func (s safeJSON) Write(value []byte) (int, error) {
	written := 0
	for offset, first := range value {
		if first < unicode.MaxASCII || !utf8.RuneStart(first) {
			continue
		}
		if r, size := utf8.DecodeRune(value[offset:]); view.Safe(string(r)) != string(r) {
			fmt.Fprintf(s.out, `%s\u%04x`, value[written:offset], r)
			written = offset + size
		}
	}
	_, _ = s.out.Write(value[written:])
	return len(value), nil
}

// print gives a short result as JSON if that was asked for, and otherwise draws it for a person.
func (a *app) print(value any, draw func(*printer)) error {
	if a.json {
		return a.printJSON(value)
	}
	p, err := a.printer()
	if err == nil {
		draw(p)
	}
	return err
}

// printPaged is [app.print] for a result that may be long.
func (a *app) printPaged(value any, draw func(*printer)) error {
	if !a.json {
		if err := a.startPager(); err != nil {
			return err
		}
	}
	return a.print(value, draw)
}

// field is a JSON object with one key.
func field[T any](key string, value T) map[string]T { return map[string]T{key: value} }
