package install

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

func (e TOMLValue) settings() ([]setting, error) {
	// Going through TOML turns every kind of table into a map.
	text, err := tomlText(e.Value)
	if err != nil {
		return nil, err
	}
	value, err := tomlData(text)
	if err != nil {
		return nil, err
	}
	table, isTable := value.(map[string]any)
	if !isTable {
		return []setting{{Kind: tomlValue, File: e.File, Path: e.Path, Text: text}}, nil
	}
	var all []setting
	for _, key := range slices.Sorted(maps.Keys(table)) {
		inner, err := TOMLValue{e.File, slices.Concat(e.Path, []string{key}), table[key]}.settings()
		if err != nil {
			return nil, err
		}
		all = append(all, inner...)
	}
	return all, nil
}

// tomlLine writes key = value.
func tomlLine(key string, value any) (string, error) {
	var line strings.Builder
	err := toml.NewEncoder(&line).SetTablesInline(true).Encode(map[string]any{key: value})
	return strings.TrimSpace(line.String()), err
}

func tomlText(value any) (string, error) {
	line, err := tomlLine("value", value)
	return strings.TrimPrefix(line, "value = "), err
}

func tomlKey(path []string) (string, error) {
	parts := make([]string, len(path))
	for i, part := range path {
		line, err := tomlLine(part, 0)
		if err != nil {
			return "", err
		}
		parts[i] = strings.TrimSuffix(line, " = 0")
	}
	return strings.Join(parts, "."), nil
}

func tomlData(text string) (any, error) { return tomlAt("value = "+text, []string{"value"}) }

// tomlAt returns the value at a path of a document, or nil.
func tomlAt(text string, path []string) (value any, err error) {
	if err := toml.Unmarshal([]byte(text), &value); err != nil {
		if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := bad.Position()
			err = fmt.Errorf("line %d: %w", line, err)
		}
		return nil, fmt.Errorf("it is not valid TOML (%w); mend it, and try again", err)
	}
	for _, key := range path {
		table, _ := value.(map[string]any)
		value = table[key]
	}
	return value, nil
}

// tomlExpression is a table's header, or a key with its value.
type tomlExpression struct {
	// path counts from the root.
	path   []string
	header bool
	// A header ends with its key; valueStart is not set for it.
	start, valueStart, end int
}

func parseTOML(text string) ([]tomlExpression, error) {
	var (
		parser      unstable.Parser
		table       []string
		expressions []tomlExpression
	)
	for parser.Reset([]byte(text)); parser.NextExpression(); {
		node := parser.Expression()
		e := tomlExpression{header: node.Kind != unstable.KeyValue}
		for key := node.Key(); key.Next(); {
			e.path = append(e.path, string(key.Node().Data))
			e.start, e.end = int(key.Node().Raw.Offset), int(key.Node().Raw.Offset+key.Node().Raw.Length)
		}
		if e.header {
			table = e.path
		} else {
			e.path = slices.Concat(table, e.path)
			e.valueStart = len(text) - len(strings.TrimLeft(text[e.end:], " \t="))
			e.end = int(node.Raw.Offset + node.Raw.Length)
		}
		expressions = append(expressions, e)
	}
	return expressions, parser.Error()
}

func findTOML(expressions []tomlExpression, path []string, header bool) int {
	return slices.IndexFunc(expressions, func(e tomlExpression) bool { return e.header == header && slices.Equal(e.path, path) })
}

// tomlEditor changes one key at a time, by whole lines.
type tomlEditor struct{}

func (tomlEditor) has(text string, s setting) (bool, error) {
	found, err := tomlAt(text, s.Path)
	if err != nil {
		return false, err
	}
	wanted, err := tomlData(s.Text)
	return reflect.DeepEqual(found, wanted), err
}

func (t tomlEditor) put(text string, s setting) (string, edit, error) {
	expressions, err := parseTOML(text)
	if err != nil {
		return "", edit{}, err
	}
	if i := findTOML(expressions, s.Path, false); i >= 0 {
		old := expressions[i]
		return text[:old.valueStart] + s.Text + text[old.end:], edit{setting: s, Replaced: text[old.valueStart:old.end]}, nil
	}
	// The key goes under its table's header, which may be new. A table that
	// dotted keys made can have no header, so there it is a dotted key too.
	for depth := range slices.Backward(s.Path) {
		changed, made, err := insertTOML(text, expressions, s, depth)
		if err != nil {
			return "", edit{}, err
		}
		if works, err := t.has(changed, s); err == nil && works {
			return changed, edit{setting: s, Made: made}, nil
		}
	}
	return "", edit{}, errInline(s)
}

func errInline(s setting) error {
	return fmt.Errorf("%s has no line of its own to go on; give its table a [header], and try again", s.key())
}

// insertTOML adds a setting to the table that the first depth keys of its path name.
func insertTOML(text string, expressions []tomlExpression, s setting, depth int) (changed string, made int, err error) {
	table, tableErr := tomlKey(s.Path[:depth])
	key, keyErr := tomlKey(s.Path[depth:])
	if err := errors.Join(tableErr, keyErr); err != nil {
		return "", 0, err
	}
	line := key + " = " + s.Text
	last := findTOML(expressions, s.Path[:depth], true)
	if last < 0 && depth > 0 {
		header := "[" + table + "]\n"
		if text != "" {
			header = "\n" + header
		}
		return insertLines(text, len(text), header+line), 1, nil
	}
	for last+1 < len(expressions) && !expressions[last+1].header {
		last++
	}
	if last < 0 {
		return insertLines(text, 0, line), 0, nil
	}
	return insertLines(text, nextLine(text, expressions[last].end), line), 0, nil
}

func (tomlEditor) undo(text string, e edit) (string, error) {
	expressions, err := parseTOML(text)
	if err != nil {
		return "", err
	}
	i := findTOML(expressions, e.Path, false)
	if i < 0 {
		return "", errInline(e.setting)
	}
	ours := expressions[i]
	if e.Replaced != "" {
		return text[:ours.valueStart] + e.Replaced + text[ours.end:], nil
	}
	text = deleteLines(text, ours.start, ours.end)
	alone := i > 0 && expressions[i-1].header && (i+1 == len(expressions) || expressions[i+1].header)
	if e.Made == 0 || !alone {
		return text, nil
	}
	header := expressions[i-1]
	start := lineStart(text, header.start)
	if above := lineStart(text, max(start-1, 0)); strings.TrimSpace(text[above:start]) == "" {
		start = above
	}
	return deleteLines(text, start, header.end), nil
}

// leftoverTable reports a table that an undone edit made, and that others have added to.
func leftoverTable(text string, e edit) (Place, bool) {
	if e.Kind != tomlValue || e.Made == 0 {
		return Place{}, false
	}
	table := setting{File: e.File, Path: e.Path[:len(e.Path)-1]}
	value, err := tomlAt(strings.TrimPrefix(text, byteOrderMark), table.Path)
	return table.place(), err == nil && value != nil
}
