package org

import (
	"cmp"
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

// PropertiesContain reports whether the drawer of properties holds the raw text anywhere. It is much quicker than Property.
func (h *Heading) PropertiesContain(raw string) bool { return strings.Contains(h.drawer, raw) }

// Properties yields the key, in upper case, and the raw value of each property. A key may come more than once.
func (h *Heading) Properties(yield func(key, raw string) bool) {
	for line := range strings.Lines(h.drawer) {
		if key, raw := parseProperty(line); key != "" && !yield(key, raw) {
			return
		}
	}
}

// parseProperty gives no key for a line that is no property.
func parseProperty(line string) (key, raw string) {
	line = trim(line)
	rest, opened := strings.CutPrefix(line, ":")
	key, raw, closed := strings.Cut(rest, ":")
	if !opened || !closed || strings.EqualFold(line, drawerOpening) || strings.EqualFold(line, drawerClosing) {
		return "", ""
	}
	return strings.ToUpper(key), trim(raw)
}

// TakeProperties makes the picked properties as another heading has them. The other lines of the drawer stay as they are.
func (h *Heading) TakeProperties(from *Heading, pick func(key string) bool) {
	own := cmp.Or(h.drawer, h.emptyDrawer())
	var keys []string
	taken := map[string][]string{}
	for line := range strings.Lines(from.drawer) {
		if key, _ := parseProperty(line); key != "" && pick(key) {
			keys, taken[key] = append(keys, key), append(taken[key], indentation(own)+trim(line)+h.syntax.eol)
		}
	}
	if h.drawer == "" && len(keys) == 0 {
		return
	}
	var drawer strings.Builder
	write := func(keys ...string) {
		for _, key := range keys {
			drawer.WriteString(strings.Join(taken[key], ""))
			delete(taken, key)
		}
	}
	for line := range strings.Lines(own) {
		if key, _ := parseProperty(line); key != "" && pick(key) {
			write(key)
			continue
		}
		if strings.EqualFold(trim(line), drawerClosing) {
			write(keys...)
		}
		drawer.WriteString(line)
	}
	h.drawer = drawer.String()
}

func (h *Heading) emptyDrawer() string {
	return h.indent() + drawerOpening + h.syntax.eol + h.indent() + drawerClosing + h.syntax.eol
}

// SetProperty sets a property; "" removes it. The other lines of the drawer
// stay as they are, and a new line is indented like them.
func (h *Heading) SetProperty(key, value string) {
	if h.Property(key) == value {
		return
	}
	eol := h.syntax.eol
	if h.drawer == "" {
		h.drawer = h.emptyDrawer()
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
	for drawer := h.drawer; end < len(drawer); {
		start = end
		for end < len(drawer) && drawer[end] != '\n' && isBlank(drawer[end]) {
			end++
		}
		line := firstLine(drawer[end:])
		end += len(line)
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
