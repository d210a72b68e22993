package mcp

import (
	"context"
	"slices"
	"strings"

	"git-ws/review"
	"git-ws/review/place"
	"git-ws/review/prompt"
	"git-ws/review/writers"
)

type questionCall struct {
	wording
	options []string
	act     text
}

func (c *questionCall) arguments() object {
	return append(c.wording.arguments(prompt.QuestionLabelHelp, expected),
		argument{"options", optional, texts(&c.options), prompt.OptionsHelp},
		argument{"act", optional, &c.act, prompt.RewriteActHelp},
	)
}

func (c *questionCall) run(_ context.Context, a *agent) (string, error) {
	draft := c.draft()
	draft.Options = c.options
	return a.write(func(writer *writers.Writer) (writers.Reply, error) {
		return writer.Ask(draft, string(c.act))
	})
}

type factCall struct {
	wording
	about text
}

func (c *factCall) arguments() object {
	return append(c.wording.arguments(prompt.FactLabelHelp, optional),
		argument{"about", optional, &c.about, prompt.AboutHelp},
	)
}

func (c *factCall) run(_ context.Context, a *agent) (string, error) {
	return a.write(func(writer *writers.Writer) (writers.Reply, error) {
		return writer.Tell(c.draft(), review.ID(c.about))
	})
}

// wording holds the arguments that a question and a fact share.
type wording struct {
	id, label, revspec text
	note               []string
	first              pointer
	also               []pointer
}

func (w *wording) arguments(labelHelp string, note need) object {
	also := list[pointer]{&w.also, func(p *pointer) value { return p.arguments().withoutHelp() }}
	return slices.Concat(
		object{
			{"label", expected, &w.label, labelHelp},
			{"note", note, texts(&w.note), prompt.NoteHelp},
		},
		w.first.arguments(),
		object{
			{"also", optional, also, prompt.AlsoHelp},
			{"revspec", optional, &w.revspec, prompt.RevspecHelp},
			{"id", optional, &w.id, prompt.RewriteHelp},
		},
	)
}

func (w *wording) draft() writers.Draft {
	draft := writers.Draft{ID: review.ID(w.id), Label: string(w.label), Note: w.note, Revspec: string(w.revspec)}
	w.first.addTo(&draft)
	for _, further := range w.also {
		further.addTo(&draft)
	}
	return draft
}

// pointer is a place, a web address, or one of each.
type pointer struct {
	file, side, says, url text
	line, endLine         number
}

func (p *pointer) arguments() object {
	return object{
		{"file", optional, &p.file, prompt.FileHelp},
		{"line", optional, &p.line, prompt.LineHelp},
		{"end_line", optional, &p.endLine, prompt.EndLineHelp},
		{"side", optional, &p.side, prompt.SideHelp},
		{"says", optional, &p.says, prompt.SaysHelp},
		{"url", optional, &p.url, prompt.URLHelp},
	}
}

// addTo passes on even a line or a caption that has no file, for the rules to refuse.
func (p *pointer) addTo(draft *writers.Draft) {
	request := place.Request{File: string(p.file), Line: int(p.line), EndLine: int(p.endLine), Caption: string(p.says)}
	if side := strings.ToLower(string(p.side)); side != "new" {
		request.Side = review.Side(side)
	}
	if p.url != "" {
		address := review.Address{URL: string(p.url)}
		if p.file == "" {
			address.Caption, request.Caption = request.Caption, ""
		}
		draft.Addresses = append(draft.Addresses, address)
	}
	if request != (place.Request{}) {
		draft.Places = append(draft.Places, request)
	}
}
