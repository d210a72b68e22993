package page

import (
	"encoding/json"
	"fmt"
	"html"
	"html/template"
	"strings"

	"git-ws/cmd/internal/syntax"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/view"
)

// longHunk is the number of lines past which code is left plain, since colouring it would take seconds.
const longHunk = 5000

var tokenClasses = [...]string{
	syntax.Keyword: "keyword", syntax.Name: "name", syntax.String: "string", syntax.Number: "number", syntax.Comment: "comment",
}

// codeLine is a line of code, ready to be written.
type codeLine struct {
	view.CodeLine
	// Shown is its number in a place's gutter, or 0.
	Shown  int
	Class  string
	Tokens template.HTML
	// Drawn is set if it can be selected.
	Drawn *code.Line
}

// codeLines colours consecutive lines. Those that both sides have are counted on the given one.
func codeLines(path string, side review.Side, lines []view.CodeLine, selectable bool) []codeLine {
	var coloured []syntax.Line
	if len(lines) <= longHunk {
		coloured = syntax.Diff(path, lines)
	}
	result := make([]codeLine, len(lines))
	for i, line := range lines {
		tokens := syntax.Line{{Text: line.Text}}
		if coloured != nil {
			tokens = coloured[i]
		}
		shown := codeLine{CodeLine: line, Shown: line.Number(side), Tokens: tokensHTML(tokens)}
		if line.Note != "" {
			shown.Tokens += template.HTML(`<span class="remark">` + Text(line.Label()) + "</span>")
		}
		switch line.Mark {
		case view.Added:
			shown.Class = " added"
		case view.Removed:
			shown.Class = " removed"
		default:
		}
		if selectable {
			shown.Drawn = new(code.LineOf(line))
		}
		if line.Anchored {
			shown.Class += " anchored"
		}
		result[i] = shown
	}
	return result
}

// open writes the line's opening tag. Only one that can be selected gets the further attributes.
func (l codeLine) open(out *strings.Builder, attributes string) error {
	out.WriteString(`<div class="line` + l.Class + `"`)
	if l.Drawn != nil {
		drawn, err := JSON(l.Drawn)
		if err != nil {
			return err
		}
		out.WriteString(attributes + ` data-drawn="` + html.EscapeString(drawn) + `"`)
	}
	out.WriteString(">")
	return nil
}

// tokensHTML is written by hand: a template takes several times as long for each token.
func tokensHTML(line syntax.Line) template.HTML {
	var out strings.Builder
	for _, token := range line {
		text, class := Text(token.Text), tokenClasses[token.Class]
		if token.Changed {
			class = strings.TrimSpace(class + " changed")
		}
		if class != "" {
			text = `<span class="` + class + `">` + text + "</span>"
		}
		out.WriteString(text)
	}
	return template.HTML(out.String())
}

// attribute escapes a value that a script must read back exactly. A template
// would leave its control characters raw, and a browser turns a raw CR into LF.
func attribute(value string) template.HTML {
	var out strings.Builder
	for _, r := range html.EscapeString(value) {
		if r < ' ' {
			fmt.Fprintf(&out, "&#%d;", r)
		} else {
			out.WriteRune(r)
		}
	}
	return template.HTML(out.String())
}

// JSON writes a value for a data attribute. The template escapes it.
func JSON(value any) (string, error) {
	data, err := json.Marshal(value)
	return string(data), err
}
