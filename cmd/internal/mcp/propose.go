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
	note             []string
	actions          []fileAction
}

func (c *proposeCall) arguments() object {
	return object{
		{"label", expected, &c.label, prompt.ProposalLabelHelp},
		{"note", expected, texts(&c.note), prompt.LikeNoteHelp},
		{"actions", optional, list[fileAction]{&c.actions, func(a *fileAction) value { return a.arguments() }}, prompt.ActionsHelp},
		{"patch", optional, &c.patch, prompt.PatchHelp},
		{"id", optional, &c.id, prompt.ProposalIDHelp},
	}
}

func (c *proposeCall) run(_ context.Context, a *agent) (string, error) {
	change := proposal.Change{Patch: string(c.patch)}
	for _, action := range c.actions {
		change.Actions = append(change.Actions, proposal.Action{
			Kind: proposal.Kind(strings.ToLower(string(action.kind))), File: string(action.file), Text: string(action.text),
			Old: string(action.old), New: string(action.replacement), All: bool(action.all),
			At: string(action.at), AfterLine: int(action.afterLine), LineText: string(action.lineText), To: string(action.to),
		})
	}
	return a.write(func(writer *writers.Writer) (writers.Reply, error) {
		return writer.Propose(writers.Draft{ID: review.ID(c.id), Label: string(c.label), Note: c.note}, change)
	})
}

type fileAction struct {
	kind, file, text, old, replacement, at, lineText, to text
	all                                                  flag
	afterLine                                            number
}

func (a *fileAction) arguments() object {
	return object{
		{"action", required, &a.kind, ""},
		{"file", required, &a.file, ""},
		{"text", optional, &a.text, ""},
		{"old", optional, &a.old, ""},
		{"new", optional, &a.replacement, ""},
		{"all", optional, &a.all, ""},
		{"at", optional, &a.at, ""},
		{"after_line", optional, &a.afterLine, ""},
		{"line_text", optional, &a.lineText, ""},
		{"to", optional, &a.to, ""},
	}
}
