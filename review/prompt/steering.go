package prompt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"git-ws/review"
	"git-ws/review/view"
)

// IsWritersTool reports whether a name is, whole, one of the tools that a writer may always call.
func IsWritersTool(name string) bool { return slices.Contains(WritersTools(), name) }

// WritersTools names the tools that a writer may always call.
func WritersTools() []string {
	return []string{SetWorkspaceTool, ListTool, QuestionTool, FactTool, TourTool, StateTool, DeleteTool, DiffTool, PlanTool, RecallTool, WaitTool}
}

// IsTool reports whether a name is that of any of our tools.
func IsTool(name string) bool {
	return IsWritersTool(name) || name == ProposeTool || name == DelegateTool || name == SharedTool
}

// IsProse reports whether a model's last message says anything that can be seen.
func IsProse(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsSpace(r) && !unicode.In(r, unicode.Cc, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
	})
}

// LongProse is how many characters a writer may say in one go where nobody reads the chat.
const LongProse = 1200

// AboutCall gives the reason for a denial to a writer that was told only that there was one.
func AboutCall(call, reason string) string {
	return lines(fmt.Sprintf(aboutCall, shortCall(call)), reason)
}

// RanUnasked tells the writer and the user of a forbidden call that nothing could stop. Breach completes "it ...".
func RanUnasked(call, breach string) (text, notice string) {
	call, breach = shortCall(call), view.Safe(breach)
	return fmt.Sprintf(ranUnasked, call, breach), fmt.Sprintf(ranUnaskedNotice, call, breach)
}

// BreaksRule is the breach of a deny rule.
func BreaksRule(rule review.Rule) string { return fmt.Sprintf(breaksRule, ruleWords(rule)) }

// CannotBeChecked is the breach of a deny rule that does not compile.
func CannotBeChecked(cause error) string { return fmt.Sprintf(cannotBeChecked, cause) }

func shortCall(call string) string {
	const longestCall = 200
	return view.Safe(review.Shorten(call, longestCall))
}

// listingThen is the shape of whatever a writer is told unasked: the goal, the
// listing, what became of its question, and what to do now.
func (r Reader) listingThen(advice ...string) (string, error) {
	loss, headline := r.LostQuestion(), r.Headline()
	listing, err := r.Listing()
	return Paragraphs(listing, lines(loss, headline), lines(advice...), r.denial()), err
}

// denial gives, once, the reason that a denial could not carry.
func (r Reader) denial() string {
	reason := r.Record.Denial
	r.Record.Denial = ""
	return reason
}

// Unheard tells the writer what the user has done since it last heard, if anything.
func (r Reader) Unheard() (string, error) {
	if news, _ := r.News(); !news.Lost && !r.HasUnheard() {
		return "", nil
	}
	return r.listingThen()
}

// Urgent tells the writer what must reach it at its next step, if anything.
func (r Reader) Urgent() (string, error) {
	if r.Record.Nudged {
		return r.listingThen(userWantsNow)
	}
	if len(r.Returned()) > 0 {
		return r.listingThen()
	}
	update, err := r.Update()
	if update = Paragraphs(update, r.denial()); update == "" {
		return "", err
	}
	return Paragraphs(r.goal(), update), err
}

// WakeUp starts the turn of a writer that was idle.
func (r Reader) WakeUp() (string, error) { return r.listingThen(r.continueAdvice(), WakeUpMark) }

// SendOn keeps a writer from stopping with work left.
func (r Reader) SendOn(endedOnProse bool) (string, error) {
	if endedOnProse {
		return r.listingThen(workIsLeft, r.continueAdvice(), proseIsUnread)
	}
	return r.listingThen(workIsLeft, r.continueAdvice())
}

func (r Reader) continueAdvice() string {
	held, holds := r.Held()
	if !holds {
		return ""
	}
	format := goOnWithHeld
	if len(r.Next()) > 0 && slices.ContainsFunc(held.Parts(), review.Heading.IsOpen) {
		format = meanwhile
	}
	return fmt.Sprintf(format, view.Safe(string(held.ID())))
}

// HoldsNothing denies a tool to a writer that holds no question.
func (r Reader) HoldsNothing() (string, error) {
	switch {
	case r.Record.MaySelfAssign:
		return r.listingThen(holdsNothing, carryItIn)
	case r.Record.Turn.Chat && len(r.Next()) == 0:
		return r.listingThen(holdsNothing, askFirst)
	}
	return r.listingThen(holdsNothing)
}

// ProtectedAccess denies a call that goes behind the workspace's back. What says how.
func ProtectedAccess(what string) string { return fmt.Sprintf(protectedAccess, view.Safe(what)) }

// Rule denies a call in a rule's own words.
func Rule(rule review.Rule) string {
	format := deniedByRule
	if rule.Kind == review.SteerRule {
		format = steeredByRule
	}
	return fmt.Sprintf(format, view.Safe(ruleWords(rule)))
}

func ruleWords(rule review.Rule) string {
	const longestWords = 2000
	return review.Shorten(cmp.Or(rule.Words, rule.Match), longestWords)
}

// CannotSteer denies a call when the rules cannot be read.
func CannotSteer(cause error) string { return fmt.Sprintf(cannotSteer, cause) }

// RestingNotice is the line that the user sees when the writer goes idle.
func (r Reader) RestingNotice() string {
	counts := view.Count(r.Workspace.Headings())
	if left := len(r.Marks()); r.CanGoOn() {
		return fmt.Sprintf(stuckNotice, review.Count(left, "question"))
	}
	number, noun := counts.Asked+counts.Finished, "question"
	if number == 0 {
		number, noun = counts.UnreadFacts, "fact"
	}
	if number == 0 {
		number, noun = counts.UnreadTours, "tour"
	}
	switch number {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf(waitsNotice, review.Count(number, noun))
	}
	return fmt.Sprintf(waitNotice, review.Count(number, noun))
}
