package review

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Reason is the rule that refused an act. Each interface words the way out of
// it for its own reader: a tool to call, a command to run, a key to press.
type Reason string

// Reasons that concern anyone.
const (
	BadInput    Reason = "bad input" // the message names the fix itself
	UnknownID   Reason = "unknown id"
	AmbiguousID Reason = "ambiguous id"
	WrongKind   Reason = "wrong kind"
	Damaged     Reason = "damaged"
	LaterFormat Reason = "later format"
	TooLarge    Reason = "too large"
	Unseen      Reason = "unseen" // the heading is no longer as the user saw it
	NoProposal  Reason = "no proposal"
	NeedsApply  Reason = "needs apply"
	AsksNothing Reason = "asks nothing"
	CannotUndo  Reason = "cannot undo"
	ReviewEnded Reason = "finished"
	UsersMove   Reason = "user's move"
	WritersMove Reason = "writer's move"
)

// Reasons that concern fields.
const (
	UnknownField Reason = "unknown field"
	FieldExists  Reason = "field exists" // it would have to be declared anew
	FieldInUse   Reason = "field in use"
	OptionInUse  Reason = "option in use"
)

// Reasons that concern a writer.
const (
	BadWording     Reason = "bad wording"
	TooLong        Reason = "too long" // bad wording, of which some is length
	NeedsBullet    Reason = "needs a bullet"
	UnknownAct     Reason = "unknown act"
	NotYours       Reason = "not yours"
	HoldsAnother   Reason = "holds another"
	HoldsNone      Reason = "holds none"
	CannotDelegate Reason = "cannot delegate"
	HigherPriority Reason = "higher priority"
	GoesToUser     Reason = "goes to the user"
	AskedIfSure    Reason = "asked if sure"
	CloseFirst     Reason = "close first"
	UnseenAnswer   Reason = "unseen answer"
	NotDeletable   Reason = "not deletable"
	IsAPlan        Reason = "is a plan"
	Pinned         Reason = "pinned"
)

// Refusal is the error for an act that the rules do not allow.
type Refusal struct { //nolint:errname // Refusal is the product's word.
	Reason Reason
	// Message says why, in whole sentences. Details are the items that it introduces.
	Message string
	Details []string
	// About is the heading to turn to next, when there is one.
	About ID
	// Answers are the unseen answers, which the refusal must show.
	Answers []Heading
}

// mostDetails is how many items a refusal lists.
const mostDetails = 20

const nothingWritten = "Nothing was written:"

// ErrTooLarge refuses a file that is, or would become, larger than [MaxFileSize].
var ErrTooLarge error = &Refusal{Reason: TooLarge, Message: "A workspace's file is limited to 64 MiB."}

func refuse(reason Reason, format string, args ...any) *Refusal {
	return &Refusal{Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// BadInputf refuses for [BadInput], with a message that names the fix.
func BadInputf(format string, args ...any) error { return refuse(BadInput, format, args...) }

func (r *Refusal) about(heading Heading) *Refusal {
	r.About = heading.ID()
	return r
}

func (r *Refusal) Error() string {
	var text strings.Builder
	text.WriteString(r.Message)
	for _, detail := range r.Details[:min(len(r.Details), mostDetails)] {
		text.WriteString("\n- " + detail)
	}
	if more := len(r.Details) - mostDetails; more > 0 {
		fmt.Fprintf(&text, "\n- and %d more", more)
	}
	return text.String()
}

// shortQuote quotes text for a message: on one line, and not much longer than a label.
func shortQuote(text string) string {
	const longest = 300
	return strconv.Quote(Shorten(text, longest))
}

// RefusalIn returns the refusal that an error is or wraps, or nil.
func RefusalIn(err error) *Refusal {
	refusal, _ := errors.AsType[*Refusal](err)
	return refusal
}

// ReasonOf says why an act was refused. It is "" for an error that is no refusal, and for nil.
func ReasonOf(err error) Reason {
	if refusal := RefusalIn(err); refusal != nil {
		return refusal.Reason
	}
	return ""
}
