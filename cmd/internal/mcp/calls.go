package mcp

import (
	"context"
	"strings"
	"time"

	"git-ws/cmd/internal/manual"
	"git-ws/review"
	"git-ws/review/place"
	"git-ws/review/prompt"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

type bindCall struct{ name text }

func (c *bindCall) arguments() object {
	return object{{"name", required, &c.name, prompt.NameHelp}}
}

func (c *bindCall) run(_ context.Context, a *agent) (string, error) {
	name, err := workspace.ParseName(string(c.name))
	if err != nil {
		return "", err
	}
	session, err := a.session()
	if err != nil {
		return "", err
	}
	return session.SetWorkspace(name)
}

type listCall struct {
	all  flag
	page number
}

func (c *listCall) arguments() object {
	return object{
		{"all", optional, &c.all, prompt.AllHelp},
		{"page", optional, &c.page, ""},
	}
}

func (c *listCall) run(_ context.Context, a *agent) (string, error) {
	writer, err := a.writer()
	if err != nil {
		return "", err
	}
	if c.all || c.page > 1 { // Only the whole listing has further pages.
		return writer.ListAll(max(int(c.page), 1))
	}
	return writer.List()
}

type stateCall struct {
	id, act text
	result  textLines
	next    flag
}

func (c *stateCall) arguments() object {
	return object{
		{"id", required, &c.id, ""},
		{"act", required, &c.act, prompt.ActHelp},
		{"result", optional, &c.result, prompt.ResultHelp},
		{"next", optional, &c.next, prompt.NextHelp},
	}
}

func (c *stateCall) run(_ context.Context, a *agent) (string, error) {
	return a.writeThen(c.next, func(writer *writers.Writer) (writers.Reply, error) {
		return writer.Step(review.ID(c.id), string(c.act), strings.Join(c.result, "\n"))
	})
}

type deleteCall struct{ id text }

func (c *deleteCall) arguments() object {
	return object{{"id", required, &c.id, ""}}
}

func (c *deleteCall) run(_ context.Context, a *agent) (string, error) {
	return a.write(func(writer *writers.Writer) (writers.Reply, error) {
		return writer.Remove(review.ID(c.id))
	})
}

type delegateCall struct {
	to, label text
	note      []string
}

func (c *delegateCall) arguments() object {
	return object{
		{"to", required, &c.to, prompt.ToHelp},
		{"label", expected, &c.label, prompt.PartLabelHelp},
		{"note", expected, texts(&c.note), prompt.LikeNoteHelp},
	}
}

func (c *delegateCall) run(_ context.Context, a *agent) (string, error) {
	return a.write(func(writer *writers.Writer) (writers.Reply, error) {
		return writer.Delegate(review.WriterName(c.to), string(c.label), c.note)
	})
}

type diffCall struct {
	revspec text
	paths   []string
	page    number
}

func (c *diffCall) arguments() object {
	return object{
		{"revspec", required, &c.revspec, prompt.RevspecHelp},
		{"paths", optional, texts(&c.paths), ""},
		{"page", optional, &c.page, ""},
	}
}

func (c *diffCall) run(_ context.Context, a *agent) (string, error) {
	writer, err := a.writer()
	if err != nil {
		return "", err
	}
	return writer.ShowDiff(string(c.revspec), c.paths, max(int(c.page), 1))
}

type recallCall struct {
	file, words text
	line        number
}

func (c *recallCall) arguments() object {
	return object{{"file", optional, &c.file, ""}, {"line", optional, &c.line, ""}, {"words", optional, &c.words, ""}}
}

func (c *recallCall) run(_ context.Context, a *agent) (string, error) {
	writer, err := a.writer()
	if err != nil {
		return "", err
	}
	passages, err := c.searchManual()
	if err != nil {
		return "", err
	}
	return writer.Recall(place.Request{File: string(c.file), Line: int(c.line)}, string(c.words), passages)
}

// searchManual keeps to what fits well, since most words that a writer recalls are about its code.
func (c *recallCall) searchManual() (passages []prompt.ManualPassage, err error) {
	const most, leastShare = 3, 0.6
	if c.file != "" {
		return nil, nil
	}
	found, err := manual.Manual{}.Search(string(c.words))
	for _, section := range found {
		if section.Share >= leastShare && len(passages) < most {
			passages = append(passages, prompt.ManualPassage{Link: section.Link, Text: section.Passages[0]})
		}
	}
	return passages, err
}

// defaultWait, in seconds, ends before the minute after which many clients give up on a call.
const defaultWait = 50

type waitCall struct{ seconds number }

func (c *waitCall) arguments() object {
	return object{{"seconds", optional, &c.seconds, prompt.SecondsHelp}}
}

func (c *waitCall) run(ctx context.Context, a *agent) (string, error) {
	session, err := a.session()
	if err != nil {
		return "", err
	}
	releaseTurn(ctx)
	return session.Wait(ctx, time.Duration(c.seconds)*time.Second)
}

type planCall struct{ id, label, text text }

func (c *planCall) arguments() object {
	return object{
		{"label", expected, &c.label, ""},
		{"text", required, &c.text, prompt.PlanTextHelp},
		{"id", optional, &c.id, prompt.PlanIDHelp},
	}
}

func (c *planCall) run(_ context.Context, a *agent) (string, error) {
	return a.write(func(writer *writers.Writer) (writers.Reply, error) {
		return writer.SetPlan(review.ID(c.id), string(c.label), string(c.text))
	})
}

type sharedCall struct {
	key   text
	value text
}

func (c *sharedCall) arguments() object {
	return object{{"key", required, &c.key, ""}, {"value", optional, &c.value, prompt.SharedValueHelp}}
}

func (c *sharedCall) run(_ context.Context, a *agent) (string, error) {
	return a.write(func(writer *writers.Writer) (writers.Reply, error) {
		return writer.SetShared(review.Shared{Key: string(c.key), Value: string(c.value)})
	})
}
