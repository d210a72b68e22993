package org

import (
	"slices"
	"strings"
)

const (
	drawerOpening = ":PROPERTIES:"
	drawerClosing = ":END:"
)

// Property returns the value of a property, or "" when the heading lacks it.
func (h *Heading) Property(key string) string {
	start, end := h.findProperty(key)
	if start == end {
		return ""
	}
	return Unescape(trim(trim(h.drawer[start:end])[len(key)+2:]))
}

// PropertyKeys names the heading's properties, in upper case.
func (h *Heading) PropertyKeys() []string {
	var keys []string
	for line := range strings.Lines(h.drawer) {
		if line = strings.ToUpper(trim(line)); strings.HasPrefix(line, ":") && line != drawerOpening && line != drawerClosing {
			if key, _, closed := strings.Cut(line[1:], ":"); closed && key != "" {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

// SetProperty sets a property; "" removes it. The other lines of the drawer
// stay as they are, and a new line is indented like them.
func (h *Heading) SetProperty(key, value string) {
	if h.Property(key) == value {
		return
	}
	eol := h.syntax.eol
	if h.drawer == "" {
		h.drawer = h.indent() + drawerOpening + eol + h.indent() + drawerClosing + eol
	}
	var line string
	if value != "" {
		line = indentation(h.drawer) + ":" + key + ": " + EscapeValue(value) + eol
	}
	start, end := h.findProperty(key)
	h.drawer = h.drawer[:start] + line + h.drawer[end:]
}

// findProperty gives the span of a property's line in the drawer, or the empty
// span where it would go.
func (h *Heading) findProperty(key string) (start, end int) {
	for line := range strings.Lines(h.drawer) {
		start, end = end, end+len(line)
		line = trim(line)
		if len(line) > len(key)+1 && line[0] == ':' && line[len(key)+1] == ':' && hasPrefixFold(line[1:], key) {
			return start, end
		}
	}
	return start, start
}

// Untangle separates the properties from text that has been typed among them. It moves the drawer back under
// the headline, the only place where Org reads it, and moves text from the drawer or the planning line to the body.
func (h *Heading) Untangle() {
	if h.drawer == "" {
		body := h.Body()
		if i := slices.IndexFunc(body, Element.isProperties); i >= 0 {
			h.drawer = body[i].raw
			h.SetBody(slices.Delete(body, i, i+1))
		}
	}
	drawer, text := lineWriter{eol: h.syntax.eol}, lineWriter{eol: h.syntax.eol}
	if !strings.ContainsAny(h.planning, "<[") {
		text.write(h.planning)
		h.planning = ""
	}
	for line := range strings.Lines(h.drawer) {
		if word, _, _ := strings.Cut(trim(line), " "); word == "" || word[0] == ':' && strings.Contains(word[1:], ":") {
			drawer.write(line)
		} else {
			text.write(line)
		}
	}
	if len(text.text) > 0 {
		text.write(h.body)
		h.drawer, h.body = string(drawer.text), string(text.text)
	}
}

// SwapProperties exchanges two headings' drawers and dates.
func (h *Heading) SwapProperties(other *Heading) {
	h.planning, h.drawer, other.planning, other.drawer = other.planning, other.drawer, h.planning, h.drawer
}

func (e Element) isProperties() bool {
	return e.Kind == Drawer && strings.EqualFold(trim(firstLine(e.raw)), drawerOpening)
}
