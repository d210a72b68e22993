package api

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/code"
	"git-ws/review/proposal"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// Error is a JSON-RPC error.
type Error struct {
	Code    int       `json:"code"`
	Message string    `json:"message"`
	Data    ErrorData `json:"data"`
}

// ErrorData is what a program goes by.
type ErrorData struct {
	Reason review.Reason `json:"reason"`
	// About is the heading to turn to next.
	About review.ID `json:"about,omitempty"`
	// Workspaces are those to choose from.
	Workspaces []workspace.Name `json:"workspaces,omitempty"`
}

func (e *Error) Error() string { return e.Message }

// JSON-RPC's own codes, the one that LSP has for a cancelled call, and ours for all else.
const (
	codeParse     = -32700
	codeRequest   = -32600
	codeNoMethod  = -32601
	codeParams    = -32602
	codeInternal  = -32603
	codeCancelled = -32800
	codeRefused   = 1
)

// The reasons that the API has beside those of the rules.
const (
	BadMessage       review.Reason = "bad message"
	UnknownMethod    review.Reason = "unknown method"
	Cancelled        review.Reason = "cancelled"
	ReadOnly         review.Reason = "read only"
	NoRepository     review.Reason = "no repository"
	NoWorkspace      review.Reason = "no workspace"
	Unchosen         review.Reason = "unchosen"
	UnknownWorkspace review.Reason = "unknown workspace"
	WorkspaceExists  review.Reason = "workspace exists"
	NoIdentity       review.Reason = "no identity"
	BadRevspec       review.Reason = "bad revspec"
	NoChange         review.Reason = "no change"
	StaleProposal    review.Reason = "stale proposal"
	NoPermission     review.Reason = "no permission request"
	Failed           review.Reason = "failed"
)

// longestEcho is how much of a caller's own word an error repeats.
const longestEcho = 80

var (
	errReadOnly  = newError(codeRefused, ReadOnly, "This server is read-only. Start it without --read-only to act.")
	errCancelled = newError(codeCancelled, Cancelled, "The call was cancelled.")
)

func newError(code int, reason review.Reason, message string) *Error {
	return &Error{Code: code, Message: message, Data: ErrorData{Reason: reason}}
}

func badParams(format string, args ...any) error {
	return newError(codeParams, review.BadInput, fmt.Sprintf(format, args...))
}

// ErrorOf gives any error its reason.
func ErrorOf(err error) *Error {
	if own, is := errors.AsType[*Error](err); is {
		return own
	} else if errors.Is(err, context.Canceled) {
		return errCancelled
	}
	made := newError(codeRefused, reasonOf(err), err.Error())
	if refusal := review.RefusalIn(err); refusal != nil {
		made.Data.About = refusal.About
	}
	if unchosen, is := errors.AsType[*workspace.UnchosenError](err); is {
		made.Data.Workspaces = unchosen.Names
	} else if unknown, is := errors.AsType[*workspace.UnknownError](err); is {
		made.Data.Workspaces = unknown.Others
	}
	return made
}

func reasonOf(err error) review.Reason {
	switch {
	case isA[*action.StaleProposalError](err), isA[*proposal.StaleError](err):
		return StaleProposal
	case isA[*review.Refusal](err):
		return review.ReasonOf(err)
	case isA[*workspace.UnreadableError](err):
		return review.Damaged
	case isA[*workspace.UnchosenError](err):
		return Unchosen
	case isA[*workspace.UnknownError](err):
		return UnknownWorkspace
	}
	for _, known := range []struct {
		err    error
		reason review.Reason
	}{
		{workspace.ErrNoRepository, NoRepository}, {workspace.ErrNoWorkspace, NoWorkspace}, {workspace.ErrExists, WorkspaceExists},
		{workspace.ErrNoIdentity, NoIdentity}, {workspace.ErrBadRevspec, BadRevspec}, {workspace.ErrNothingToUndo, review.CannotUndo},
		{code.ErrNoChange, NoChange}, {writers.ErrNoPermission, NoPermission},
	} {
		if errors.Is(err, known.err) {
			return known.reason
		}
	}
	return Failed
}

func isA[E error](err error) bool {
	_, is := errors.AsType[E](err)
	return is
}

// Faults say what a result lacks, when the rest of it could be read.
type Faults struct {
	Warnings []string `json:"warnings,omitempty" jsonschema:"What could not be read"`
}

func faultsOf(err error) Faults {
	if err == nil {
		return Faults{}
	}
	return Faults{strings.Split(err.Error(), "\n")}
}
