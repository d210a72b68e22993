package api

import (
	"cmp"

	"git-ws/cmd/internal/keys"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/team/pulls"
	"git-ws/review/view"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// Act is a request that can be made now.
type Act struct {
	Name      action.Name `json:"name" jsonschema:"The method to call"`
	Params    ActParams   `json:"params" jsonschema:"Its parameters, ready to send, with what was seen"`
	Label     string      `json:"label" jsonschema:"What to call it"`
	Action    action.Key  `json:"action,omitempty" jsonschema:"Its name in the table of keys"`
	Key       string      `json:"key,omitempty" jsonschema:"The key that the user has for it in the terminal UI"`
	Rank      action.Rank `json:"rank,omitempty" jsonschema:"1 for the likeliest, 2 for the usual ones, 3 for others and 4 for rare ones"`
	Ask       string      `json:"ask,omitempty" jsonschema:"If set, the act needs a text, and this labels its field. It starts as params has it."`
	Choices   []string    `json:"choices,omitempty" jsonschema:"Texts to pick from"`
	TakesText bool        `json:"takes_text,omitempty" jsonschema:"It needs no text, but one may go with it"`
	Confirm   string      `json:"confirm,omitempty" jsonschema:"A question that needs a yes first"`
}

// ActParams is a request without its name, and the workspace that it was offered in.
type ActParams struct {
	Workspace workspace.Name `json:"workspace,omitempty"`
	action.Request
}

// Acts is the result of acts.
type Acts struct {
	Acts []Act `json:"acts"`
	Faults
}

// offerer turns offers into acts.
type offerer struct {
	workspace workspace.Name
	keys      keys.Map
	writers   []review.WriterName
}

// offerer reads the user's keys, and the writers that a question could be assigned to.
func (c *call) offerer() (offerer, error) {
	bound, keysErr := keysIn(c.repo)
	listed, err := writers.ListIn(c.ws, c.snapshot)
	return offerer{c.ws.Name(), bound, writers.NamesOf(listed)}, cmp.Or(keysErr, err)
}

// appendOn appends what a heading or an entry allows.
func (o offerer) appendOn(acts []Act, heading review.Heading, version review.Digest) []Act {
	for offer := range action.EachOfferOn(heading, version, o.writers) {
		acts = append(acts, o.act(offer))
	}
	return acts
}

func (o offerer) acts(offers ...action.Offer) []Act {
	acts := make([]Act, len(offers))
	for i, offer := range offers {
		acts[i] = o.act(offer)
	}
	return acts
}

func (o offerer) act(offer action.Offer) Act {
	act := Act{
		Name: offer.Request.Name, Params: paramsOf(o.workspace, offer.Request), Label: offer.Label, Action: offer.Key, Rank: offer.Rank,
		Ask: offer.Ask, Choices: offer.Choices, TakesText: offer.TakesText, Confirm: offer.Confirm,
	}
	if bound, nth := o.keys.Binding(keys.Action(offer.Key)).Keys, max(offer.Request.Option-1, 0); nth < len(bound) {
		act.Key = bound[nth]
	}
	return act
}

func paramsOf(name workspace.Name, request action.Request) ActParams {
	request.Name = ""
	return ActParams{name, request}
}

type actsParams struct {
	ID     review.ID `json:"id,omitempty" jsonschema:"A heading or an entry"`
	Change bool      `json:"change,omitempty" jsonschema:"Adds approve and finish, which have to read the change under review"`
}

func (c *call) acts(params actsParams) (Acts, error) {
	if c.opts.ReadOnly {
		return Acts{Acts: []Act{}}, nil
	}
	o, err := c.offerer()
	if err != nil {
		return Acts{}, err
	}
	if params.ID != "" {
		heading, err := c.snapshot.Find(params.ID)
		if err != nil {
			return Acts{}, err
		}
		return Acts{Acts: o.appendOn(nil, heading, heading.Version())}, nil
	}
	ws := c.snapshot.Workspace
	holding, err := c.ws.IsHolding()
	offers := append(action.OffersIn(ws), action.OfferToHold(holding))
	if offer, found := action.OfferToSend(ws); found {
		offers = append(offers, offer)
	}
	if ws.PullRequest() != "" {
		offers = append(offers, action.OfferToPull())
	}
	if offer, found := action.OfferToClean(ws, false); found {
		offers = append(offers, offer)
	}
	for _, waiting := range view.WaitingBesideHeadings(ws) {
		offers = append(offers, action.OfferToAccept(ws, waiting))
	}
	var faults Faults
	if params.Change {
		if offer, approveErr := action.OfferToApprove(c.repo, c.snapshot); approveErr == nil {
			offers = append(offers, offer)
		} else if review.RefusalIn(approveErr) == nil { // An empty change is refused, and then only cannot be approved.
			faults = faultsOf(approveErr)
		}
		offers = append(offers, action.OfferToFinish(c.ws, c.snapshot))
	}
	return Acts{o.acts(offers...), faults}, err
}

// Posting is the result of pr-preview.
type Posting struct {
	URL      string       `json:"url" jsonschema:"The pull request"`
	As       string       `json:"as" jsonschema:"The account that would post"`
	Parts    []pulls.Part `json:"parts"`
	Warnings []string     `json:"warnings" jsonschema:"What is left out, and why"`
	Acts     []Act        `json:"acts" jsonschema:"A pr-push of just this, for each verdict that the user can give"`
}

func (c *call) previewPush(none) (Posting, error) {
	o, err := c.offerer()
	if err != nil {
		return Posting{}, err
	}
	preview, err := action.PreviewPush(c.ctx, c.ws)
	return Posting{preview.URL, preview.As, preview.Parts, preview.Warnings, o.acts(preview.Offers...)}, err
}

func (c *call) recipients(none) (Acts, error) {
	o, err := c.offerer()
	if err != nil {
		return Acts{}, err
	}
	recipients, err := action.Recipients(c.ws, o.writers)
	var offers action.Offers
	for _, recipient := range recipients {
		offers = append(offers, action.Offer{Label: recipient.Label, Request: action.Request{}.For(recipient), Ask: "For " + recipient.Label})
	}
	return Acts{Acts: o.acts(offers...)}, err
}
