package api

import (
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/screen"
	"git-ws/review/workspace"
)

// Draft is an act whose text has been typed, and not sent.
type Draft struct {
	Key    screen.DraftKey `json:"key"`
	Name   action.Name     `json:"name" jsonschema:"The method that sends it"`
	Params ActParams       `json:"params" jsonschema:"Its parameters, with the text, and what the user saw on beginning it"`
	Stale  bool            `json:"stale,omitempty" jsonschema:"What it is about has changed or gone since. Tell the user."`
}

// Drafts is the result of draft list.
type Drafts struct {
	Drafts []Draft `json:"drafts"`
	Faults
}

func (c *call) draft(draft screen.Draft) Draft {
	return Draft{draft.Key, draft.Request.Name, paramsOf(c.ws.Name(), draft.Request), draft.IsStale(c.snapshot.Workspace)}
}

func (c *call) drafts(none) (Drafts, error) {
	if c.opts.ReadOnly { // Unsent words are not for those who may only look.
		return Drafts{}, errReadOnly
	}
	all, err := screen.DraftsOf(c.ws).All()
	listed := Drafts{make([]Draft, len(all)), faultsOf(err)}
	for i, draft := range all {
		listed.Drafts[i] = c.draft(draft)
	}
	return listed, nil
}

// draftedAct is the act that a draft is for.
type draftedAct struct {
	Name   action.Name `json:"name" jsonschema:"The act's method"`
	Params ActParams   `json:"params,omitzero" jsonschema:"The act's parameters"`
}

// request has the call turn to the workspace that the act was offered in.
func (c *call) request(act draftedAct) (action.Request, error) {
	request := act.Params.Request
	request.Name = act.Name
	if c.opts.ReadOnly {
		return request, errReadOnly
	} else if aboutActs[act.Name] == "" {
		return request, badParams("name must be the method of an act, such as answer or raise.")
	}
	if name := act.Params.Workspace; name != "" && name != c.ws.Name() {
		c.name = string(name)
		return request, c.read()
	}
	return request, nil
}

func (c *call) draftFor(act draftedAct) (Draft, error) {
	request, err := c.request(act)
	if err != nil {
		return Draft{}, err
	}
	draft, err := screen.DraftsOf(c.ws).For(request)
	return c.draft(draft), err
}

type saveParams struct {
	draftedAct
	Key      screen.DraftKey `json:"key,omitempty" jsonschema:"The key that the draft was last given"`
	Replaces string          `json:"replaces,omitempty" jsonschema:"The text that was last read or saved under it. If another is there, both are kept, and the result has a new key."`
}

// readToKeep makes the workspace that sending an act would make, so that its text has somewhere to be kept.
func (c *call) readToKeep(act draftedAct) error {
	err := c.read()
	if workspace.IsNoneMeant(err) && act.Params.Text != "" {
		if _, err = c.workspaceFor(action.Request{Name: act.Name}); err == nil {
			err = c.read()
		}
	}
	return err
}

func (c *call) saveDraft(params saveParams) (Draft, error) {
	if err := c.readToKeep(params.draftedAct); err != nil {
		return Draft{}, err
	}
	request, err := c.request(params.draftedAct)
	if err != nil {
		return Draft{}, err
	} else if len(request.Text) > 2*review.MaxTextSize {
		return Draft{}, review.ErrTextTooLarge
	}
	draft := screen.Draft{Key: params.Key, Request: request}
	if draft.Key == "" {
		draft.Key = screen.KeyFor(request)
	}
	draft.Key, err = screen.DraftsOf(c.ws).Keep(draft, params.Replaces)
	return c.draft(draft), err
}

type discardParams struct {
	Key  screen.DraftKey `json:"key"`
	Text *string         `json:"text,omitempty" jsonschema:"If given, the draft stays unless this is its text"`
}

func (c *call) discardDraft(params discardParams) (none, error) {
	if params.Key == "" {
		return none{}, badParams("draft discard needs the draft's key.")
	}
	drafts := screen.DraftsOf(c.ws)
	draft, err := drafts.Get(params.Key)
	if err != nil || params.Text != nil && *params.Text != draft.Request.Text {
		return none{}, err
	}
	return none{}, drafts.Remove(draft)
}
