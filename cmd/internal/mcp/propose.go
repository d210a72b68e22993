package mcp

import (
	"context"
	"strings"

	"git-ws/review"
	"git-ws/review/prompt"
	"git-ws/review/proposal"
	"git-ws/review/writers"
)

type proposeCall struct {
	id, label, patch text
	next             flag
	note             []string
	actions          []proposal.Action
}

func (c *proposeCall) arguments() object {
	return object{
		{"label", expected, &c.label, prompt.QuestionLabelHelp},
		{"note", expected, texts(&c.note), prompt.LikeNoteHelp},
		{"actions", optional, list[proposal.Action]{&c.actions, actionArguments}, prompt.ActionsHelp},
		{"patch", optional, &c.patch, prompt.PatchHelp},
		{"id", optional, &c.id, prompt.ProposalIDHelp},
		{"next", optional, &c.next, ""},
	}
}

func (c *proposeCall) run(_ context.Context, a *agent) (string, error) {
	for i, action := range c.actions {
		c.actions[i].Kind = proposal.Kind(strings.ToLower(string(action.Kind)))
	}
	change := proposal.Change{Patch: string(c.patch), Actions: c.actions}
	return a.writeThen(c.next, func(writer *writers.Writer) (writers.Reply, error) {
		return writer.Propose(writers.Draft{ID: review.ID(c.id), Label: string(c.label), Note: c.note}, change)
	})
}

func actionArguments(a *proposal.Action) value {
	return object{
		{"action", required, (*text)(&a.Kind), ""},
		{"file", optional, (*text)(&a.File), ""},
		{"text", optional, (*text)(&a.Text), ""},
		{"old", optional, (*text)(&a.Old), ""},
		{"new", optional, (*text)(&a.New), ""},
		{"all", optional, (*flag)(&a.All), ""},
		{"at", optional, (*text)(&a.At), ""},
		{"after_line", optional, (*number)(&a.AfterLine), ""},
		{"line_text", optional, (*text)(&a.LineText), ""},
		{"to", optional, (*text)(&a.To), ""},
		{"field", optional, (*text)(&a.Fields.Field), ""},
		{"type", optional, (*text)(&a.Fields.Type), ""},
		{"default", optional, (*text)(&a.Fields.Default), ""},
		{"remove", optional, (*flag)(&a.Fields.Remove), ""},
		{"id", optional, (*text)(&a.Fields.ID), ""},
		{"fields", optional, (*fieldValues)(&a.Fields.Values), ""},
	}
}
