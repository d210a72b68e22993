// Package action is all that a user can ask of a workspace: one table of named
// requests, what each heading allows, and [Execute], which every interface calls.
//
// An interface turns a key, a click or a command into a [Request], and shows the [Receipt].
// It holds no rule about what may be done, what was seen, or who is told.
package action

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/place"
	"git-ws/review/team/forge"
	"git-ws/review/viewed"
	"git-ws/review/writers"
)

// Request is one thing that a user asks for. Its entry in the table says which of the fields it takes.
// The JSON keys are a public interface, and the API describes each by its tag. Seen has a version for each of [Request.Targets].
type Request struct {
	Name    Name         `json:"name,omitempty"`
	ID      review.ID    `json:"id,omitempty" jsonschema:"The heading or the entry. The start of its id will do."`
	IDs     []review.ID  `json:"ids,omitempty" jsonschema:"Any more of them"`
	Seen    Seen         `json:"seen,omitempty" jsonschema:"The version that the user saw of each, joined by commas, or any"`
	Text    string       `json:"text,omitempty" jsonschema:"What the user typed or chose"`
	Option  int          `json:"option,omitempty" jsonschema:"One of the question's options, from 1"`
	On      review.Quote `json:"on,omitzero" jsonschema:"The line that an answer was given on"`
	Line    int          `json:"line,omitempty" jsonschema:"A line of the plan, from 1"`
	EndLine int          `json:"end_line,omitempty" jsonschema:"The last line of a range"`
	Label   string       `json:"label,omitempty" jsonschema:"The plan's title"`
	Undo    bool         `json:"undo,omitempty" jsonschema:"Takes back what the act would otherwise do"`
	Now     bool         `json:"now,omitempty" jsonschema:"Has a busy writer hear at its next step"`

	Code       *code.Selection      `json:"code,omitempty" jsonschema:"Lines of a diff, as a screen drew them"`
	At         []place.Request      `json:"at,omitempty" jsonschema:"The places that it is about"`
	Revspec    string               `json:"revspec,omitempty" jsonschema:"The change that the places are in"`
	Content    *string              `json:"content,omitempty" jsonschema:"The unsaved text of the file in at, as the user saw it"`
	Writer     review.WriterName    `json:"writer,omitempty" jsonschema:"The writer's name"`
	Hold       bool                 `json:"hold,omitempty" jsonschema:"Keeps it from every writer until send"`
	To         string               `json:"to,omitempty" jsonschema:"The person that a note waits on, by name or address"`
	Digest     review.ChangeDigest  `json:"digest,omitempty" jsonschema:"The change or the preview that the user saw, or any"`
	Verdict    forge.Verdict        `json:"verdict,omitempty" jsonschema:"approved or changes requested. Left out, the review only comments."`
	Fresh      bool                 `json:"fresh,omitempty" jsonschema:"Starts a new conversation"`
	Permission writers.PermissionID `json:"permission,omitempty" jsonschema:"The id of the request, as permissions gives it"`

	Only     []string           `json:"only,omitzero" jsonschema:"The files to apply. Left out, it is all of them; empty, it is none."`
	Finished bool               `json:"finished,omitempty" jsonschema:"Adds every finished question"`
	Goal     bool               `json:"goal,omitempty" jsonschema:"Accepts the goal"`
	Rules    bool               `json:"rules,omitempty" jsonschema:"Accepts the rules"`
	All      bool               `json:"all,omitempty" jsonschema:"Accepts all that waits"`
	Facts    bool               `json:"facts,omitempty" jsonschema:"Only facts"`
	Agreed   []review.ID        `json:"agreed,omitzero" jsonschema:"The headings that the user was told of"`
	Rule     review.Rule        `json:"rule,omitzero" jsonschema:"The rule, by its kind, match and words"`
	NewRule  review.Rule        `json:"new_rule,omitzero" jsonschema:"What it is changed to"`
	Fields   review.TypedValues `json:"fields,omitempty" jsonschema:"Values by field. An empty one clears its field."`
	Field    review.FieldName   `json:"field,omitempty" jsonschema:"The field's name"`
	Type     string             `json:"type,omitempty" jsonschema:"text, number, date, checkbox or select(a, b)"`
	Default  string             `json:"default,omitempty" jsonschema:"The value of a heading that has none"`
	Force    bool               `json:"force,omitempty" jsonschema:"Removes it though it is in use"`
	Files    []viewed.File      `json:"files,omitempty" jsonschema:"Each as review gave it under drawn"`
	Commit   string             `json:"commit,omitempty" jsonschema:"The commit to undo. Left out, it is the user's last act."`
}

// Seen has a version for each of a request's targets, in order. As text they are joined by commas.
// A lone [review.AnyVersion] stands for all of them.
type Seen []review.Digest

// Unseen is the [Seen] of a caller that has shown the user nothing.
func Unseen() Seen { return Seen{review.AnyVersion} }

// MarshalText implements [encoding.TextMarshaler].
func (s Seen) MarshalText() ([]byte, error) { return []byte(review.Join(s, ",")), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *Seen) UnmarshalText(text []byte) error {
	*s = nil
	for version := range strings.SplitSeq(string(text), ",") {
		*s = append(*s, review.Digest(strings.TrimSpace(version)))
	}
	return nil
}

// headings returns ID and IDs as one list.
func (r Request) headings() []review.ID {
	if r.ID == "" {
		return r.IDs
	}
	return append([]review.ID{r.ID}, r.IDs...)
}

// Progress is what a screen says while the request waits for a forge or a writer. It is "" for one that waits for neither.
func (r Request) Progress() string {
	return map[Name]string{
		PullPR: "Pulling the comments…", PushPR: "Posting…", Permit: "Permitting…", Deny: "Denying…",
		Start: fmt.Sprintf("Starting %s…", r.Writer), Stop: fmt.Sprintf("Stopping %s…", r.Writer),
	}[r.Name]
}

// IsNewHeading reports whether the request makes a subject or a note, which are typed in one form.
func (r Request) IsNewHeading() bool { return r.Name == Raise || r.Name == Note }

// Quoted returns the lines of Content that At points at, as far as it has them.
func (r Request) Quoted() (quoted []string) {
	if r.Content == nil {
		return nil
	}
	number := 0
	for line := range strings.Lines(*r.Content) {
		number++
		if slices.ContainsFunc(r.At, func(at place.Request) bool { return at.Line <= number && number <= max(at.Line, at.EndLine) }) {
			quoted = append(quoted, strings.TrimRight(line, "\r\n"))
		}
	}
	return quoted
}

// Targets lists what the request acts on: its headings, and then [review.PolicyID] if it concerns the goal or pulled rules.
func (r Request) Targets() []review.ID {
	if r.Name == SetGoal || r.Goal || r.Rules {
		return append(slices.Clip(r.headings()), review.PolicyID)
	}
	return r.headings()
}

// Expand names each thing that Finished or All stands for in a workspace, so that what was seen of it can be given.
func (r Request) Expand(ws *review.Workspace) Request {
	r.IDs = slices.Clip(r.IDs)
	if r.Finished {
		r.IDs = append(r.IDs, review.IDsOf(ws.InState(review.Closing))...)
	}
	if pending := ws.Pending(); r.All {
		r.IDs = append(r.IDs, pending.IDs()...)
		r.Goal, r.Rules = pending.Goal != nil, pending.HasRules()
	}
	r.Finished, r.All = false, false
	return r
}

// SeenAs returns the request with the version that the user saw of each of its targets.
func (r Request) SeenAs(version func(review.ID) review.Digest) Request {
	r.Seen = nil
	for _, id := range r.Targets() {
		r.Seen = append(r.Seen, version(id))
	}
	return r
}

// Decode reads a request's JSON form. It refuses a name that the table lacks, and a key that the request does not take.
func Decode(data []byte) (Request, error) {
	var request Request
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&request); err != nil {
		return Request{}, review.BadInputf("That is not a request: %v.", err)
	}
	entry, err := lookUp(request.Name)
	if err != nil {
		return Request{}, err
	}
	var given map[string]json.RawMessage
	if err := json.Unmarshal(data, &given); err != nil {
		return Request{}, review.BadInputf("That is not a request: %v.", err)
	}
	takes := entry.Keys()
	for key := range given {
		if key != "name" && !slices.Contains(takes, key) {
			return Request{}, review.BadInputf("%s does not take %q. It takes %s.", request.Name, key, strings.Join(takes, ", "))
		}
	}
	return request, nil
}
