package install

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// Hujson's own Patch lays nothing out, and its Format lays the whole file out anew. So values are added and
// deleted here. In its tree, a container has a trailing comma if its last value's AfterExtra is not nil.

// closing is the comments and the space that end a container.
func closing(container *hujson.Value) *hujson.Extra {
	if object, ok := container.Value.(*hujson.Object); ok {
		return &object.AfterExtra
	}
	return &container.Value.(*hujson.Array).AfterExtra
}

// add puts a value last in a container, after its comments, laid out like its neighbours. Delete undoes it exactly.
func (d jsonDocument) add(container *hujson.Value, name hujson.Literal, text string) (padded bool, err error) {
	others, newline, outer := children(container), lineEnd(d.text), d.indentAt(container)
	end := string(*closing(container))
	before := strings.TrimRight(end, " \t\r\n")
	after := end[len(before):]
	if n := strings.IndexAny(after, "\r\n"); n >= 0 {
		before, after = before+after[:n], after[n:]
	} else if padded = len(others) == 0; padded {
		after = newline + outer + after
	}
	var value hujson.Value
	indent, space, multiline := outer+d.indentUnit(), " ", d.isMultiline(container)
	if len(others) > 0 {
		last := others[len(others)-1]
		if lineStart(d.text, last.start.StartOffset) > container.StartOffset {
			indent = d.indentAt(last.start)
		}
		if last.value.AfterExtra != nil {
			value.AfterExtra = hujson.Extra{}
		}
	}
	if multiline {
		space = newline + indent
	}
	value.Value, err = d.layOut(text, indent, multiline)
	switch c := container.Value.(type) {
	case *hujson.Object:
		value.BeforeExtra = hujson.Extra(" ")
		c.Members = append(c.Members, hujson.ObjectMember{Name: hujson.Value{BeforeExtra: hujson.Extra(before + space), Value: name}, Value: value})
	case *hujson.Array:
		value.BeforeExtra = hujson.Extra(before + space)
		c.Elements = append(c.Elements, value)
	}
	*closing(container) = hujson.Extra(after)
	return padded, err
}

// delete takes a value out of its container, with one comma and the space before it. The comments around it stay.
func (d jsonDocument) delete(container, value *hujson.Value, padded bool) {
	all := children(container)
	i := slices.IndexFunc(all, func(child jsonChild) bool { return child.value == value })
	before, space := cutIndent(string(all[i].start.BeforeExtra))
	following, after := closing(container), string(value.AfterExtra)
	switch {
	case i+1 < len(all):
		following = &all[i+1].start.BeforeExtra
	case i > 0 && value.AfterExtra != nil:
		all[i-1].value.AfterExtra = append(hujson.Extra{}, all[i-1].value.AfterExtra...)
	case i > 0:
		before, all[i-1].value.AfterExtra = string(all[i-1].value.AfterExtra)+before, nil
	}
	if after += string(*following); padded && len(all) == 1 {
		after = strings.TrimPrefix(after, lineEnd(d.text)+d.indentAt(container))
	}
	if inComment := !hujson.Extra(before).IsValid(); inComment && !strings.HasPrefix(strings.TrimLeft(after, "\r"), "\n") {
		before += space
	}
	*following = hujson.Extra(before + after)
	switch c := container.Value.(type) {
	case *hujson.Object:
		c.Members = slices.Delete(c.Members, i, i+1)
	case *hujson.Array:
		c.Elements = slices.Delete(c.Elements, i, i+1)
	}
}

// cutIndent cuts the last line end and the indentation after it off a text, or else one space.
func cutIndent(text string) (rest, space string) {
	rest = strings.TrimSuffix(text, " ")
	if above, found := strings.CutSuffix(strings.TrimRight(text, " \t"), "\n"); found {
		rest = strings.TrimSuffix(above, "\r")
	}
	return rest, text[len(rest):]
}

// holdsOneChild reports whether a container has one child and nothing else, not even a comment.
func holdsOneChild(container *hujson.Value) bool {
	all := children(container)
	return len(all) == 1 && slices.Concat(all[0].start.BeforeExtra, all[0].value.AfterExtra, *closing(container)).IsStandard()
}

// isMultiline reports whether new children of a container get lines of their own.
func (d jsonDocument) isMultiline(container *hujson.Value) bool {
	return len(children(container)) == 0 || strings.Contains(d.source(container), "\n")
}

// indentAt is the indentation of the line on which a value starts.
func (d jsonDocument) indentAt(v *hujson.Value) string {
	line := d.text[lineStart(d.text, v.StartOffset):v.StartOffset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func (d jsonDocument) indentUnit() (unit string) {
	if members := children(d.root); len(members) > 0 {
		unit = d.indentAt(members[0].start)
	}
	return cmp.Or(unit, "  ")
}

// layOut gives a value as a literal, which hujson writes as it is.
func (d jsonDocument) layOut(value, indent string, multiline bool) (hujson.Literal, error) {
	if !multiline {
		return hujson.Literal(value), nil
	}
	var out bytes.Buffer
	err := json.Indent(&out, []byte(value), indent, d.indentUnit())
	return hujson.Literal(inStyleOf(d.text, out.String())), err
}
