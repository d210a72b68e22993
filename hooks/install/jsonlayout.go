package install

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// add puts a value last in a container, laid out like its neighbours. It only
// inserts text, and delete takes just that text out again.
func (d jsonDocument) add(container jsonNode, label, value string) (text string, padded bool, err error) {
	children, closer := container.children(), container.end()-1
	multiline, outer := container.isMultiline(), d.indentAt(container.start)
	indent, before, after := outer+d.indentUnit(), "", ""
	// The value goes after the comments that end the container.
	at := len(strings.TrimRight(d.text[:closer], whitespace))
	if n := strings.IndexAny(d.text[at:closer], "\r\n"); n >= 0 {
		at += n
	} else if len(children) == 0 {
		padded, after = true, inStyleOf(d.text, "\n")+outer
	}
	head := d.text[:at]
	if len(children) > 0 {
		last := children[len(children)-1]
		if lineStart(d.text, last.start) > container.Index {
			indent = d.indentAt(last.start)
		}
		if d.commaAfter(last, closer) < 0 {
			head = d.text[:last.end()] + "," + d.text[last.end():at]
		} else {
			after = ","
		}
		before = " "
	}
	if multiline {
		before = inStyleOf(d.text, "\n") + indent
	}
	value, err = d.layOut(value, indent, multiline)
	return head + before + label + value + after + d.text[at:], padded, err
}

// delete takes a child out of its container, with one comma and the space before it.
func (d jsonDocument) delete(container, child jsonNode, padded bool) string {
	children, closer := container.children(), container.end()-1
	i := slices.IndexFunc(children, func(n jsonNode) bool { return n.start == child.start })
	start := d.spaceBefore(child.start)
	if comma := d.commaAfter(child, closer); comma >= 0 {
		return join(d.text[:start], d.text[child.end():comma]+d.text[comma+1:], d.text[start:child.start])
	}
	head, tail := d.text[:start], d.text[child.end():]
	if i > 0 {
		comma := d.commaAfter(children[i-1], closer)
		head = head[:comma] + head[comma+1:]
	} else if padding := inStyleOf(d.text, "\n") + d.indentAt(container.start); padded {
		tail = strings.TrimPrefix(tail, padding)
	}
	return join(head, tail, d.text[start:child.start])
}

// join closes the gap that a deleted value leaves. The space stays if it ends a // comment.
func join(head, tail, space string) string {
	if endsInComment(head) && !strings.ContainsAny(tail[:1], "\r\n") {
		return head + space + tail
	}
	return head + tail
}

// endsInComment reports whether a comment is still open at the end of text.
func endsInComment(text string) bool {
	return !strings.HasSuffix(blankComments(text+"x"), "x")
}

// spaceBefore is where the indentation before an offset starts, with its line end.
func (d jsonDocument) spaceBefore(at int) int {
	head := strings.TrimRight(d.text[:at], " \t")
	if !strings.HasSuffix(head, "\n") {
		return len(strings.TrimSuffix(d.text[:at], " "))
	}
	return len(strings.TrimSuffix(head[:len(head)-1], "\r"))
}

// commaAfter is the offset of the comma that follows a value, or -1.
func (d jsonDocument) commaAfter(n jsonNode, closer int) int {
	rest := blankComments(d.text[n.end():closer])
	if trimmed := strings.TrimLeft(rest, whitespace); strings.HasPrefix(trimmed, ",") {
		return n.end() + len(rest) - len(trimmed)
	}
	return -1
}

// holdsOnly reports whether a container has nothing but the child, not even a comment.
func (d jsonDocument) holdsOnly(container, child jsonNode) bool {
	return strings.Trim(d.text[container.Index+1:child.start]+d.text[child.end():container.end()-1], whitespace+",") == ""
}

// isMultiline reports whether new children of a container get lines of their own.
func (n jsonNode) isMultiline() bool {
	return len(n.children()) == 0 || strings.Contains(n.Raw, "\n")
}

func (d jsonDocument) indentAt(at int) string {
	line := d.text[lineStart(d.text, at):at]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func (d jsonDocument) indentUnit() (unit string) {
	if members := d.walk(nil)[0].children(); len(members) > 0 {
		unit = d.indentAt(members[0].start)
	}
	return cmp.Or(unit, "  ")
}

func (d jsonDocument) layOut(value, indent string, multiline bool) (string, error) {
	if !multiline {
		return value, nil
	}
	var out bytes.Buffer
	err := json.Indent(&out, []byte(value), indent, d.indentUnit())
	return inStyleOf(d.text, out.String()), err
}
