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
	"git-ws/review/viewed"
	"git-ws/review/writers"
)

// Request is one thing that a user asks for. Its entry in the table says which of the fields it takes.
// The JSON keys are a public interface.
type Request struct {
	Name Name `json:"name,omitempty"`
	// ID is the heading or the entry that it is on, and IDs are any more of them.
	ID  review.ID   `json:"id,omitempty"`
	IDs []review.ID `json:"ids,omitempty"`
	// Seen says what the user was shown of each of its [Request.Targets].
	Seen Seen `json:"seen,omitempty"`
	// Text is what the user typed or chose: an answer, a note, a priority, a direction or a writer's name.
	Text string `json:"text,omitempty"`
	// Option picks one of a question's options, from 1.
	Option int `json:"option,omitempty"`
	// On is the line that an answer was given on.
	On review.Quote `json:"on,omitzero"`
	// Line is the line of a plan that a comment is on, from 1, and EndLine the last of a range.
	Line    int `json:"line,omitempty"`
	EndLine int `json:"end_line,omitempty"`
	// Label is a plan's title.
	Label string `json:"label,omitempty"`
	// Undo takes back what the request would otherwise do.
	Undo bool `json:"undo,omitempty"`
	// Now has a busy writer hear at its next step, and not as its turn ends.
	Now bool `json:"now,omitempty"`

	// Code is what a subject is raised on in a screen. At and Revspec say the same in a command.
	Code    *code.Selection `json:"code,omitempty"`
	At      []place.Request `json:"at,omitempty"`
	Revspec string          `json:"revspec,omitempty"`
	// Content is the text of the editor's buffer that At counts its lines in, saved or not.
	Content *string `json:"content,omitempty"`
	// Writer is the one that a subject is for, or the one to start or stop.
	Writer review.WriterName `json:"writer,omitempty"`
	// Hold keeps a subject from every writer until it is sent.
	Hold bool `json:"hold,omitempty"`
	// To is the person that a note waits on, by name or by address.
	To string `json:"to,omitempty"`
	// Digest stands for the change that the user saw, and approves.
	Digest review.ChangeDigest `json:"digest,omitempty"`
	// Fresh starts a writer in a new conversation.
	Fresh bool `json:"fresh,omitempty"`
	// Permission is the request of a writer's that is being answered.
	Permission writers.PermissionID `json:"permission,omitempty"`

	// Only names the files of a proposal to apply. Left out, it is all of them; empty, it is none.
	Only []string `json:"only,omitzero"`
	// Finished adds every finished question to a settle.
	Finished bool `json:"finished,omitempty"`
	// Goal and Rules accept those, and All everything that waits.
	Goal  bool `json:"goal,omitempty"`
	Rules bool `json:"rules,omitempty"`
	All   bool `json:"all,omitempty"`
	// Facts keeps a clean to facts. Agreed is what the user was told that it, or a send, would take, or a finish leave open.
	Facts  bool        `json:"facts,omitempty"`
	Agreed []review.ID `json:"agreed,omitzero"`
	// Rule is the one to add, change or remove, and NewRule what it is changed to.
	Rule    review.Rule `json:"rule,omitzero"`
	NewRule review.Rule `json:"new_rule,omitzero"`
	// Fields are the values to set. An empty one clears its field.
	Fields review.TypedValues `json:"fields,omitempty"`
	// Field is the one to declare, with its Type and Default, or to change. Force removes it though it is in use.
	Field   review.FieldName `json:"field,omitempty"`
	Type    string           `json:"type,omitempty"`
	Default string           `json:"default,omitempty"`
	Force   bool             `json:"force,omitempty"`
	// Files are those to mark as viewed, each as it was drawn.
	Files []viewed.File `json:"files,omitempty"`
	// Commit is the one to undo, as git takes one. With none it is the user's last act.
	Commit string `json:"commit,omitempty"`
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
		return Request{}, badRequest("That is not a request: %v.", err)
	}
	entry, err := lookUp(request.Name)
	if err != nil {
		return Request{}, err
	}
	var given map[string]json.RawMessage
	if err := json.Unmarshal(data, &given); err != nil {
		return Request{}, badRequest("That is not a request: %v.", err)
	}
	takes := entry.Keys()
	for key := range given {
		if key != "name" && !slices.Contains(takes, key) {
			return Request{}, badRequest("%s does not take %q. It takes %s.", request.Name, key, strings.Join(takes, ", "))
		}
	}
	return request, nil
}

func badRequest(format string, args ...any) error {
	return &review.Refusal{Reason: review.BadInput, Message: fmt.Sprintf(format, args...)}
}
