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

// LiftProperties puts the drawer back under the headline, where alone it counts,
// after text has been typed between the two.
func (h *Heading) LiftProperties() {
	if h.drawer != "" {
		return
	}
	body := h.Body()
	for i, element := range body {
		if element.Kind == Drawer && strings.EqualFold(trim(firstLine(element.raw)), drawerOpening) {
			h.drawer = element.raw
			h.SetBody(slices.Delete(body, i, i+1))
			return
		}
	}
}
