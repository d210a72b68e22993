package view

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"git-ws/review"
)

// Workspace is a workspace as JSON. The keys of these types are a public interface.
type Workspace struct {
	Name     string            `json:"workspace"`
	Goal     string            `json:"goal"`
	Commit   review.Hash       `json:"commit"`
	Headings []Heading         `json:"headings"`
	Shared   map[string]string `json:"shared,omitempty"`
}

// Heading is a question or a fact as JSON.
type Heading struct {
	ID           review.ID          `json:"id"`
	Kind         review.Kind        `json:"kind"`
	State        review.State       `json:"state"`
	Priority     review.Priority    `json:"priority"`
	Title        string             `json:"title"`
	Body         []string           `json:"body"`
	Options      []string           `json:"options,omitempty"`
	Other        []string           `json:"other,omitempty" jsonschema:"Custom properties, drawers and deeper headings, as the file has them. Accepting covers them, so show them."`
	On           string             `json:"on,omitempty"`
	By           string             `json:"by"`
	At           string             `json:"at"`
	HeldBy       string             `json:"held_by,omitempty"`
	For          review.WriterName  `json:"for,omitempty"`
	To           string             `json:"to,omitempty"`
	PartOf       review.ID          `json:"part_of,omitempty"`
	Revspec      string             `json:"revspec"`
	Places       []Place            `json:"places"`
	Addresses    []Address          `json:"addresses,omitempty"`
	Proposal     *Proposal          `json:"proposal,omitempty"`
	Plan         *Plan              `json:"plan,omitempty"`
	Work         *review.WorkDone   `json:"work,omitempty"`
	Fields       Values             `json:"fields,omitzero"`
	UnfitFields  []review.FieldName `json:"unfit_fields,omitempty"`
	Links        []review.ID        `json:"links"`
	Read         bool               `json:"read"`
	Pinned       bool               `json:"pinned"`
	FromTeammate bool               `json:"from_teammate,omitempty"`
	Forge        *Forge             `json:"forge,omitempty"`
	Thread       []Entry            `json:"thread"`
	Version      review.Digest      `json:"version"`
}

// Values are a heading's fields as JSON. They are nil only where no field is declared.
type Values map[review.FieldName]json.RawMessage

// Place is a place as JSON. Only [Detail] gives it an excerpt and a position.
type Place struct {
	Path    string           `json:"path"`
	Line    int              `json:"line"`
	EndLine int              `json:"end_line,omitempty"`
	Side    review.Side      `json:"side,omitempty"`
	Caption string           `json:"caption"`
	Quote   []string         `json:"quote,omitempty"`
	Excerpt *Excerpt         `json:"excerpt,omitempty"`
	Now     *review.Position `json:"now,omitempty"`
}

// Excerpt is the code under a place. A picture's text is its path in the workspace's tree.
type Excerpt struct {
	Kind review.ExcerptKind `json:"kind"`
	Text string             `json:"text"`
}

// Proposal is a proposed change as JSON.
type Proposal struct {
	Patch string   `json:"patch"`
	Files []string `json:"files"`
	// Decision is the one that holds in this checkout, or "", and Applied names the files that have their change here.
	Decision review.Decision `json:"decision"`
	Applied  []string        `json:"applied"`
	// Decisions has the latest of each person.
	Decisions []Verdict `json:"decisions"`
}

// Verdict is a person's decision on a proposal as JSON.
type Verdict struct {
	By       string          `json:"by"`
	Decision review.Decision `json:"decision"`
	LeftOut  []string        `json:"left_out,omitempty"`
}

// Address is a web address as JSON.
type Address struct {
	URL     string `json:"url"`
	Caption string `json:"caption"`
}

// Role says which side an entry is from.
type Role string

// The two sides of a dialogue.
const (
	UserRole   Role = "user"
	WriterRole Role = "writer"
)

// Entry is an answer, an earlier wording or a result as JSON.
type Entry struct {
	ID    review.ID `json:"id"`
	Role  Role      `json:"role"`
	By    string    `json:"by"`
	Text  string    `json:"text"`
	Body  []string  `json:"body"`
	Other []string  `json:"other,omitempty"`
	Forge *Forge    `json:"forge,omitempty"`
}

// Forge says as JSON how a heading or an entry stands to the pull request.
type Forge struct {
	URL string `json:"url,omitempty"`
	// Login is the author's, if the words were written on the forge.
	Login    string              `json:"login,omitempty"`
	Verdict  review.ForgeVerdict `json:"verdict,omitempty"`
	Outdated bool                `json:"outdated,omitempty"`
	Resolved bool                `json:"resolved,omitempty"`
	Deleted  bool                `json:"deleted,omitempty"`
	Posted   bool                `json:"posted,omitempty"`
	// ToPost means that the next push sends these words, and ToDo is what it does to the thread.
	ToPost bool              `json:"to_post,omitempty"`
	ToDo   review.Resolution `json:"to_do,omitempty"`
}

// describeForge returns nil for words that have nothing to do with a pull request.
func describeForge(words review.Heading, unposted review.Unposted) *Forge {
	source := words.Source()
	described := Forge{
		URL: source.URL, Login: words.Person().Login(), Verdict: source.Verdict, Posted: words.IsPosted(),
		Outdated: source.Outdated, Resolved: source.Resolved, Deleted: source.Deleted, ToPost: slices.Contains(unposted.Words, words.ID()),
	}
	if !words.IsEntry() {
		described.ToDo = unposted.Resolution
	}
	if described == (Forge{}) {
		return nil
	}
	return new(described)
}

// Summary returns a heading without its code.
func Summary(heading review.Heading) Heading { return describe(heading, heading.Outline()) }

// Detail returns a heading with the code of its places, and where they are now.
func Detail(heading review.Heading, locate Locator) (Heading, error) {
	body := heading.Body()
	detail := describe(heading, body)
	for i, place := range body.Places {
		position, err := locate(heading, place)
		if err != nil {
			return Heading{}, err
		}
		excerpt := Code(place)
		detail.Places[i].Now = &position
		detail.Places[i].Excerpt = &Excerpt{
			Kind: cmp.Or(excerpt.Kind, "none"),
			Text: cmp.Or(excerpt.Picture, strings.Join(excerpt.Lines, "\n")),
		}
	}
	return detail, nil
}

func describe(heading review.Heading, body review.Body) Heading {
	described := Heading{
		ID: heading.ID(), Version: heading.Version(), Kind: heading.StatedKind(), State: heading.State(), Priority: heading.Priority(),
		Title: heading.Title(), Body: body.Texts(), Options: body.Options, Other: heading.OtherText(), On: body.SaidOn,
		By: heading.By(), At: timeOf(heading), HeldBy: heading.HeldBy().String(), Revspec: heading.Change().Revspec,
		For: heading.For(), PartOf: heading.PartOf(),
		Places: []Place{}, Links: append([]review.ID{}, heading.Links()...),
		Read: heading.IsRead(), Pinned: heading.IsPinned(), FromTeammate: heading.FromTeammate(), Thread: []Entry{},
	}
	unposted := heading.Unposted()
	described.Forge = describeForge(heading, unposted)
	if len(heading.Fields()) > 0 {
		described.Fields = Values{}
	}
	for _, value := range heading.Values() {
		if described.Fields[value.Field.Name] = value.JSON(); value.Unfit {
			described.UnfitFields = append(described.UnfitFields, value.Field.Name)
		}
	}
	if work := heading.Work(); work.Recorded || work.Unknown {
		described.Work = &work
	}
	if heading.IsPlan() {
		described.Plan = describePlan(heading, body)
	}
	if slices.Contains(review.PseudoStates(), described.State) {
		described.State = review.NoState
	}
	if to := heading.To(); to.Name != "" && to.Email != "" {
		described.To = to.String()
	} else {
		described.To = to.Short()
	}
	for _, place := range body.Places {
		described.Places = append(described.Places, Place{
			Path: place.Path, Line: place.Line, EndLine: place.EndLine, Side: place.Side,
			Caption: place.Caption, Quote: place.Quote,
		})
	}
	if carried := body.Proposal; carried != nil {
		status := heading.ProposalStatus()
		described.Proposal = &Proposal{carried.Patch, append([]string{}, carried.Files...), status.Decision, append([]string{}, status.Applied()...), []Verdict{}}
		for _, verdict := range status.Verdicts {
			described.Proposal.Decisions = append(described.Proposal.Decisions, Verdict{verdict.By.String(), verdict.Decision, verdict.LeftOut})
		}
	}
	for _, address := range body.Addresses {
		described.Addresses = append(described.Addresses, Address(address))
	}
	for _, entry := range heading.Entries() {
		role := WriterRole
		if entry.Kind() == review.AnswerKind {
			role = UserRole
		}
		described.Thread = append(described.Thread, Entry{
			ID: entry.ID(), Role: role, By: entry.By(), Text: entry.Title(), Body: entry.Outline().Texts(), Other: entry.OtherText(), Forge: describeForge(entry, unposted),
		})
	}
	return described
}

// timeOf is when a heading was written, as JSON has it. It is "" if that is unknown.
func timeOf(heading review.Heading) string {
	if at := heading.At(); !at.IsZero() {
		return at.UTC().Format(time.RFC3339)
	}
	return ""
}
