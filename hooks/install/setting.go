package install

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// kind says how a setting sits in its file.
type kind string

const (
	jsonValue kind = "JSON value"
	jsonItem  kind = "JSON item"
	tomlValue kind = "TOML value"
	wholeFile kind = "file"
	textLines kind = "lines"
)

// setting is an [Entry] in the form that the editors and the receipt share.
type setting struct {
	Kind kind     `json:"kind"`
	File string   `json:"file"`
	Path []string `json:"path,omitempty"`
	// Text is the value, in the syntax of the file.
	Text string `json:"text"`
	Mark string `json:"mark,omitempty"`
	// withAdditions, if set, is written in place of Text. It also has what the user added to an earlier version.
	withAdditions string
}

func (s setting) equal(other setting) bool {
	return s.Kind == other.Kind && s.File == other.File && slices.Equal(s.Path, other.Path) && s.Text == other.Text
}

func (s setting) key() string { return strings.Join(s.Path, ".") }

func (s setting) place() Place { return Place{s.File, s.key()} }

// edit is a setting that was put in place, with what it takes to undo that.
type edit struct {
	setting
	// Replaced is the value that was there before.
	Replaced string `json:"replaced,omitempty"`
	// Made counts the containers, or tables, that were made around the value.
	Made int `json:"made,omitempty"`
	// Padded means that an empty container was opened up over several lines.
	Padded bool `json:"padded,omitempty"`
	// Seeded means that the file had no top-level object.
	Seeded bool `json:"seeded,omitempty"`
}

// editor changes one kind of setting in the text of a file.
type editor interface {
	has(text string, s setting) (bool, error)
	// put is called for a setting that the text does not have.
	put(text string, s setting) (string, edit, error)
	// undo is called for a setting that the text has.
	undo(text string, e edit) (string, error)
}

func (s setting) editor() (editor, error) {
	switch s.Kind {
	case jsonValue, jsonItem:
		return jsonEditor{}, nil
	case tomlValue:
		return tomlEditor{}, nil
	case wholeFile:
		return fileEditor{}, nil
	case textLines:
		return linesEditor{}, nil
	default:
		return nil, fmt.Errorf("a later git-ws put a %s in %s; upgrade git-ws", s.Kind, s.File)
	}
}

func (e JSONValue) settings() ([]setting, error) {
	return jsonSettings(setting{Kind: jsonValue, File: e.File, Path: e.Path}, e.Value)
}

func (e JSONItem) settings() ([]setting, error) {
	return jsonSettings(setting{Kind: jsonItem, File: e.File, Path: e.Path, Mark: e.Mark}, e.Value)
}

func jsonSettings(s setting, value any) ([]setting, error) {
	if len(s.Path) == 0 {
		return nil, errors.New("a JSON entry needs a path")
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	s.Text = strings.TrimSpace(text.String())
	return []setting{s}, err
}

func (e File) settings() ([]setting, error) {
	return []setting{{Kind: wholeFile, File: e.File, Text: e.Content}}, nil
}
