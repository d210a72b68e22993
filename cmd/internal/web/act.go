package web

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"

	"git-ws/review"
	"git-ws/review/action"
	reviewcode "git-ws/review/code"
	"git-ws/review/place"
	"git-ws/review/view"
	"git-ws/review/writers"
)

// maxRequestSize leaves room for the longest text that the rules take, at JSON's worst of six bytes for one.
const maxRequestSize = 7 * review.MaxTextSize

// actName is what a button asks for.
type actName string

// request is an act as the page sends it.
type request struct {
	Act actName `json:"act"`
	// ID is the heading or the entry that it is on, and Version what was shown of that, or of what was pulled.
	ID      review.ID     `json:"id,omitempty"`
	Version review.Digest `json:"version,omitempty"`
	Text    string        `json:"text,omitempty"`
	Option  int           `json:"option,omitempty"`
	// Undo takes back a settle, a later, a read, a pin or approval mode.
	Undo bool            `json:"undo,omitempty"`
	Now  writers.Urgency `json:"now,omitempty"`
	// Code is where a subject is raised, and Agreed what a clean may take.
	Code   *code       `json:"code,omitempty"`
	Agreed []review.ID `json:"agreed,omitempty"`
	// Ticked is the files of a proposal to apply.
	Ticked []string `json:"ticked,omitempty"`
	// Rule is the one to add, change or delete, and Draft the key to keep the text under.
	Rule  review.Rule `json:"rule,omitzero"`
	Draft string      `json:"draft,omitempty"`
	// Writer is the one to start or stop, and Permission the request to answer.
	Writer     review.WriterName    `json:"writer,omitempty"`
	Permission writers.PermissionID `json:"permission,omitempty"`
}

// code is some lines that the user picked, as they are counted in a change or, with none, in the working tree.
type code struct {
	Path    string        `json:"path"`
	Line    int           `json:"line"`
	EndLine int           `json:"endLine"`
	Side    review.Side   `json:"side"`
	Change  review.Change `json:"change"`
}

func (v *visit) act() error {
	var req request
	decoder := json.NewDecoder(http.MaxBytesReader(v.w, v.r.Body, maxRequestSize))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&req); err != nil {
		return badRequestError{fmt.Errorf("nothing was sent: %w", err)}
	}
	switch req.Act { // These make no commit.
	case "keep":
		return v.keepDraft(req)
	case "remind":
		return v.remind()
	case "start", "stop":
		return v.direct(req)
	case "permit":
		return v.permit(req.Permission, writers.Permitted)
	case "deny":
		return v.permit(req.Permission, writers.Refused)
	}
	var warning string
	if req.Act == "assign" {
		var err error
		if warning, err = v.warnOfUnknown(req.assignee()); err != nil {
			return err
		}
	}
	result, err := v.commit(req)
	if err != nil && !result.Changed {
		return err
	}
	taken := v.receipt(result)
	if warning != "" {
		taken.Said, taken.Warns = warning, true
	}
	if err := errors.Join(err, v.offer(&taken, result.Delivery)); err != nil { // It is written, so it must not be offered for sending again.
		taken.Said, taken.Warns = taken.Said+" "+err.Error(), true
	}
	return v.reply(taken)
}

func (req request) assignee() review.WriterName {
	return review.WriterName(strings.TrimSpace(req.Text))
}

func (v *visit) commit(req request) (action.Result, error) {
	switch req.Act {
	case "raise":
		return v.raise(req)
	case "undo":
		return action.DoUndo(v.ws, "")
	case "apply":
		return v.apply(req)
	case "revert":
		return v.revert(req)
	}
	if act := req.onHeading(); act != nil {
		return action.Do(v.ws, review.AsSeen{ID: req.ID, Version: req.Version, Act: act}, req.Now)
	}
	if act := req.onWorkspace(); act != nil {
		return action.Do(v.ws, act, req.Now)
	}
	return action.Result{}, badRequestError{fmt.Errorf("%q is not an act", req.Act)}
}

// onHeading returns the act that is asked for, if it is one on a heading.
func (req request) onHeading() review.Act {
	id, ids := req.ID, []review.ID{req.ID}
	return map[actName]review.Act{
		"yes":      review.Yes{ID: id},
		"no":       review.No{ID: id},
		"reject":   review.Decide{ID: id, Decision: review.Rejected, Note: req.Text},
		"answer":   review.Answer{ID: id, Text: req.Text, Option: req.Option},
		"what":     review.What{ID: id, Words: req.Text},
		"settle":   review.Settle{IDs: ids, Undo: req.Undo},
		"later":    review.PutOff{IDs: ids, Undo: req.Undo},
		"read":     review.MarkRead{IDs: ids, Undo: req.Undo},
		"pin":      review.Pin{IDs: ids, Undo: req.Undo},
		"priority": review.Prioritize{ID: id, Priority: review.Priority(req.Text)},
		"reword":   review.Reword{ID: id, Text: req.Text},
		"move":     review.Move{ID: id, Direction: review.Direction(req.Text)},
		"assign":   review.Assign{ID: id, To: req.assignee()},
		"drop":     review.Drop{IDs: ids},
		"accept":   review.Accept{IDs: ids},
	}[req.Act]
}

// onWorkspace returns the act that is asked for, if it is one on no heading of the file.
func (req request) onWorkspace() review.Act {
	// Left empty, either would mean whatever there is by now.
	agreed, seen := append([]review.ID{}, req.Agreed...), cmp.Or(req.Version, "unseen")
	matching, telling := req.Rule, req.Rule
	matching.Match, telling.Words = req.Text, req.Text
	return map[actName]review.Act{
		"add-rule":       review.AddRule{Rule: matching},
		"rule-match":     review.ReplaceRule{Old: req.Rule, New: matching},
		"rule-words":     review.ReplaceRule{Old: req.Rule, New: telling},
		"delete-rule":    review.RemoveRule{Rule: req.Rule},
		"approval":       review.SetApproval{On: !req.Undo},
		"goal":           review.SetGoal{Text: req.Text},
		"clean":          review.Clean{Agreed: agreed},
		"clean-facts":    review.Clean{FactsOnly: true, Agreed: agreed},
		"accept-goal":    review.Accept{Goal: true, Seen: seen},
		"accept-rules":   review.Accept{Rules: true, Seen: seen},
		"accept-dropped": review.Accept{IDs: []review.ID{req.ID}, Seen: seen},
	}[req.Act]
}

func (v *visit) raise(req request) (_ action.Result, err error) {
	subject := action.Subject{Text: req.Text}
	if at := req.Code; at != nil {
		file := filepath.Join(v.Repo.Top(), at.Path) // Not from the directory that the server was started in.
		subject.Places = []place.Request{{File: file, Line: at.Line, EndLine: at.EndLine, Side: at.Side}}
		if subject.Revspec, err = reviewcode.RevspecOf(v.Repo, at.Change); err != nil {
			return action.Result{}, err
		}
	}
	return action.DoRaise(v.ws, subject, req.Now)
}

func (v *visit) remind() error {
	deliveries, err := writers.Nudge(v.ws)
	if err != nil {
		return err
	}
	taken := receipt{Said: v.describe(deliveries...)}
	if err := v.offer(&taken, deliveries[0]); err != nil { // With no writer running, there is just the one.
		return err
	}
	return v.reply(taken)
}

// sweep says what a clean would take, for the user to agree to.
func (v *visit) sweep() error {
	sweep := v.snapshot.Sweep(v.param("act") == "clean-facts")
	return v.reply(struct {
		Question string      `json:"question"`
		Agreed   []review.ID `json:"agreed,omitempty"`
	}{view.AskToClean(sweep), sweep.IDs()})
}
