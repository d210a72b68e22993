package mcp

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"git-ws/review"
	"git-ws/review/place"
	"git-ws/review/prompt"
	"git-ws/review/writers"
)

// questionCall takes a list. The fields of one question are also taken beside it, though the schema does not offer that.
type questionCall struct {
	questions []question
	one       question
	goal      text
	next      flag
}

func (c *questionCall) arguments() object {
	return slices.Concat(object{
		{"questions", optional, list[question]{&c.questions, func(q *question) value { return q.arguments() }}, ""},
		{"revspec", optional, &c.one.revspec, prompt.RevspecHelp},
		{"goal", optional, &c.goal, prompt.GoalHelp},
		{"next", optional, &c.next, ""},
	}, c.one.arguments().without("revspec").unlisted())
}

func (c *questionCall) run(_ context.Context, a *agent) (string, error) {
	hasOne := !reflect.DeepEqual(c.one, question{wording: wording{revspec: c.one.revspec}})
	if hasOne && len(c.questions) > 0 {
		return "", prompt.BadArguments([]string{fmt.Sprintf(prompt.ListOrOne, "questions")})
	} else if hasOne || len(c.questions) == 0 && c.goal == "" {
		c.questions = []question{c.one}
	}
	questions := make([]writers.Question, len(c.questions))
	for i, q := range c.questions {
		draft := q.draft(c.one.revspec)
		draft.Options, draft.Priority = q.options, review.Priority(q.priority)
		questions[i] = writers.Question{Draft: draft, Step: string(q.act)}
	}
	return a.writeThen(c.next, func(writer *writers.Writer) (writers.Reply, error) {
		return writer.AskAll(questions, string(c.goal))
	})
}

type question struct {
	wording
	options       []string
	priority, act text
}

func (q *question) arguments() object {
	return append(q.wording.arguments(prompt.QuestionLabelHelp, expected),
		argument{"options", optional, texts(&q.options), prompt.OptionsHelp},
		argument{"priority", optional, &q.priority, prompt.PriorityHelp},
		argument{"act", optional, &q.act, prompt.RewriteActHelp},
		q.fields.argument(),
	)
}

// factCall is to facts what [questionCall] is to questions.
type factCall struct {
	facts []fact
	one   fact
}

func (c *factCall) arguments() object {
	return slices.Concat(object{
		{"facts", optional, list[fact]{&c.facts, func(f *fact) value { return f.arguments() }}, ""},
		{"revspec", optional, &c.one.revspec, ""},
	}, c.one.arguments().without("revspec").unlisted())
}

func (c *factCall) run(_ context.Context, a *agent) (string, error) {
	if len(c.facts) == 0 {
		c.facts = []fact{c.one}
	} else if !reflect.DeepEqual(c.one, fact{wording: wording{revspec: c.one.revspec}, about: c.one.about}) {
		return "", prompt.BadArguments([]string{fmt.Sprintf(prompt.ListOrOne, "facts")})
	}
	facts := make([]writers.Fact, len(c.facts))
	for i, f := range c.facts {
		facts[i] = writers.Fact{Draft: f.draft(c.one.revspec), About: review.ID(cmp.Or(f.about, c.one.about))}
	}
	return a.write(func(writer *writers.Writer) (writers.Reply, error) { return writer.TellAll(facts) })
}

type fact struct {
	wording
	about text
}

func (f *fact) arguments() object {
	shared := f.wording.arguments("", optional).withoutHelp()
	shared[0].help = prompt.FactLabelHelp
	return append(shared, argument{"about", optional, &f.about, prompt.AboutHelp}, f.fields.argument())
}

// wording holds the arguments that a question and a fact share.
type wording struct {
	id, label, revspec text
	note               []string
	first              pointer
	also               []pointer
	fields             fieldValues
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
			{"revspec", unlisted, &w.revspec, ""},
			{"id", optional, &w.id, prompt.RewriteHelp},
		},
	)
}

// draft has the call's revspec unless it gives its own.
func (w *wording) draft(revspec text) writers.Draft {
	draft := writers.Draft{ID: review.ID(w.id), Label: string(w.label), Note: w.note, Revspec: string(cmp.Or(w.revspec, revspec))}
	draft.Fields = review.TypedValues(w.fields)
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
		{"file", optional, &p.file, ""},
		{"line", optional, &p.line, ""},
		{"end_line", optional, &p.endLine, ""},
		{"side", optional, &p.side, prompt.SideHelp},
		{"says", optional, &p.says, prompt.SaysHelp},
		{"url", optional, &p.url, ""},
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
