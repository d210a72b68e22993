package proposal

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"git-ws/review"
)

// MaxActions is the most actions in one proposal.
const MaxActions = 20

// Kind says what an action does.
type Kind string

// The kinds of action.
const (
	Create Kind = "create"
	Edit   Kind = "edit"
	Insert Kind = "insert"
	Delete Kind = "delete"
	Move   Kind = "move"

	EditSchema Kind = "edit_schema"
	EditNote   Kind = "edit_note"
)

// Action is one step of a change. Which fields count depends on its kind.
type Action struct {
	Kind Kind
	// File is from the top of the tree, or absolute.
	File string
	// Text is what Create and Insert put there.
	Text string
	// Edit replaces Old with New: where it occurs once, or with All wherever it does.
	Old, New string
	All      bool
	// Insert goes At "start" or "end", or else after the line AfterLine, which must read LineText.
	At        string
	AfterLine int
	LineText  string
	// To is where Move puts the file.
	To string
	// Fields is what EditSchema and EditNote do.
	Fields review.FieldEdit
}

func (a Action) isOnFields() bool { return a.Kind == EditSchema || a.Kind == EditNote }

func (d *draft) play(action Action) error {
	if action.isOnFields() {
		return d.editFields(action)
	}
	if !slices.Contains([]Kind{Create, Edit, Insert, Delete, Move}, action.Kind) {
		return faultf("%q is not an action. The actions are create, edit, insert, delete, move, edit_schema and edit_note.", action.Kind)
	}
	file, err := d.open(action.File)
	if err != nil {
		return err
	}
	if action.Kind != Create && !file.now.exists() && !file.claimed {
		return faultf("There is no file %q.", file.name)
	}
	if err := file.touch(action.Kind == Delete || action.Kind == Move); err != nil {
		return err
	}
	if err := file.checkEncoding(action.New + action.Text); err != nil {
		return err
	}
	file.inStoredForm(&action.Old, &action.New, &action.Text)
	switch action.Kind {
	case Create:
		if file.now.exists() {
			return faultf("%q is there already; edit it instead.", file.name)
		}
		file.now = blob{mode: regularMode, data: []byte(action.Text)}
	case Edit:
		file.now.data, err = edited(file.now.data, action)
	case Insert:
		file.now.data, err = inserted(file.now.data, action)
	case Delete:
		file.now = blob{}
	case Move:
		return d.move(file, action.To, file.now)
	default:
	}
	if err != nil {
		return err
	}
	return checkContent(file.name, file.now.data)
}

func (d *draft) editFields(action Action) error {
	edit := review.EditValues
	if action.Kind == EditSchema {
		edit = review.EditDeclaration
	}
	next, err := edit(cmp.Or(d.fields, d.tree.Workspace), action.Fields, d.tree.Now)
	if err != nil {
		return faultf("%v", err)
	}
	d.fields = next
	return nil
}

func edited(data []byte, action Action) ([]byte, error) {
	old, replacement := []byte(action.Old), []byte(action.New)
	if len(old) == 0 {
		return nil, faultf("old is empty; give the text to replace.")
	}
	// Models write LF whatever they read.
	if lineEnd(data) == "\r\n" && (!bytes.Contains(data, old) || !bytes.Contains(old, []byte("\r")) && endsAllInCRLF(data)) {
		old, replacement = withLineEnd(action.Old, "\r\n"), withLineEnd(action.New, "\r\n")
	}
	first, count := bytes.Index(data, old), 1
	if action.All {
		count = bytes.Count(data, old)
	}
	switch {
	case first < 0:
		return nil, faultf("old does not occur in %q.%s", action.File, nearest(data, action.Old))
	case !action.All && bytes.Contains(data[first+1:], old):
		return nil, faultf("old occurs %d times in %q, on lines %s. Give more of the text around it, or all.",
			max(bytes.Count(data, old), 2), action.File, linesOf(data, old))
	case len(data)+count*(len(replacement)-len(old)) > MaxFileSize:
		return nil, tooLarge(action.File)
	case count == 1: // ReplaceAll would search it all again.
		return slices.Concat(data[:first], replacement, data[first+len(old):]), nil
	}
	return bytes.ReplaceAll(data, old, replacement), nil
}

func linesOf(data, text []byte) string {
	const mostNamed = 10
	var numbers []string
	for line := 1; len(numbers) < mostNamed; {
		at := bytes.Index(data, text)
		if at < 0 {
			return strings.Join(numbers, ", ")
		}
		numbers = append(numbers, fmt.Sprint(line+bytes.Count(data[:at], []byte("\n"))))
		line, data = line+bytes.Count(data[:at+1], []byte("\n")), data[at+1:]
	}
	return strings.Join(numbers, ", ") + " and more"
}

// nearest quotes the line that has most in common, at its two ends, with the first line of what was looked for.
func nearest(data []byte, sought string) string {
	wanted, _, _ := strings.Cut(strings.TrimSpace(sought), "\n")
	wanted = strings.TrimSpace(wanted)
	best, bestScore, number := "", len(wanted)/3, 0
	for line := range bytes.Lines(data) {
		number++
		text, score := bytes.TrimSpace(line), 0
		shorter := min(len(text), len(wanted))
		for score < shorter && text[score] == wanted[score] {
			score++
		}
		for back := 1; score < shorter && text[len(text)-back] == wanted[len(wanted)-back]; back++ {
			score++
		}
		if score > bestScore {
			best, bestScore = fmt.Sprintf(" The nearest text is on line %d: %.200q", number, bytes.TrimRight(line, "\r\n")), score
		}
	}
	return best
}

func inserted(data []byte, action Action) ([]byte, error) {
	var at int
	switch {
	case action.Text == "":
		return nil, faultf("text is empty; give what to insert.")
	case action.At == "start" && action.AfterLine == 0:
		at = afterFrontMatter(data)
	case action.At == "end" && action.AfterLine == 0:
		at = len(data)
	case action.At == "" && action.AfterLine > 0:
		var err error
		if at, err = afterLine(data, action); err != nil {
			return nil, err
		}
	default:
		return nil, faultf(`Say where to insert: either at "start" or "end", or after_line with line_text.`)
	}

	eol := lineEnd(data)
	text := withLineEnd(strings.TrimSuffix(strings.TrimSuffix(action.Text, "\n"), "\r"), eol)
	if at == len(data) && at > 0 && data[at-1] != '\n' && string(data) != byteOrderMark { // The file goes on lacking its last newline.
		return slices.Concat(data, []byte(eol), text), nil
	}
	return slices.Concat(data[:at], text, []byte(eol), data[at:]), nil
}

func afterLine(data []byte, action Action) (int, error) {
	end, number := 0, 0
	for line := range bytes.Lines(data) {
		end, number = end+len(line), number+1
		if number < action.AfterLine {
			continue
		}
		if text := visible(string(line)); text != visible(action.LineText) {
			return 0, faultf("Line %d of %q is %.200q, not line_text.%s", number, action.File, text, nearest(data, action.LineText))
		}
		return end, nil
	}
	return 0, faultf("%q has %d lines, and no line %d.", action.File, number, action.AfterLine)
}

// visible is a line without its end, or the byte-order mark that the first may have.
func visible(line string) string {
	return strings.TrimPrefix(strings.TrimRight(line, "\r\n"), byteOrderMark)
}

// afterFrontMatter passes a byte-order mark, and then a #! line or a block of YAML or TOML.
func afterFrontMatter(data []byte) int {
	start := len(data) - len(bytes.TrimPrefix(data, []byte(byteOrderMark)))
	end, fence := start, ""
	for line := range bytes.Lines(data[start:]) {
		end += len(line)
		switch text := string(bytes.TrimRight(line, "\r\n")); {
		case fence == "" && strings.HasPrefix(text, "#!"), fence != "" && text == fence:
			return end
		case fence != "":
		case text == "---" || text == "+++":
			fence = text
		default:
			return start
		}
	}
	return start
}

// lineEnd is that of a file's first line.
func lineEnd(data []byte) string {
	if at := bytes.IndexByte(data, '\n'); at > 0 && data[at-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

func endsAllInCRLF(data []byte) bool {
	return bytes.Count(data, []byte("\r\n")) == bytes.Count(data, []byte("\n"))
}

func withLineEnd(text, eol string) []byte {
	if eol == "\n" {
		return []byte(text)
	}
	return []byte(strings.ReplaceAll(strings.ReplaceAll(text, eol, "\n"), "\n", eol))
}
