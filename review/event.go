package review

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Verb is the first word of a commit's subject.
type Verb string

// What a user does.
const (
	Created       Verb = "new"
	Answered      Verb = "answer"
	Raised        Verb = "raise"
	Settled       Verb = "settle"
	Unsettled     Verb = "unsettle"
	PutAside      Verb = "later"
	TakenBack     Verb = "resume"
	MarkedRead    Verb = "read"
	MarkedNew     Verb = "unread"
	MarkedPin     Verb = "pin"
	Unpinned      Verb = "unpin"
	Prioritized   Verb = "priority"
	Reworded      Verb = "reword"
	Assigned      Verb = "assign"
	Reordered     Verb = "move"
	Dropped       Verb = "drop"
	Cleaned       Verb = "clean"
	Edited        Verb = "edit"
	Accepted      Verb = "accept"
	DidApply      Verb = "apply"
	DidReject     Verb = "reject"
	DidRevert     Verb = "revert"
	FailedToApply Verb = "stale"
	Undid         Verb = "undo"
	GoalSet       Verb = "goal"
	ReviewSet     Verb = "review"
	FieldAdded    Verb = "field-add"
	FieldRemoved  Verb = "field-rm"
	OptionAdded   Verb = "option-add"
	OptionRemoved Verb = "option-rm"
	FieldsSet     Verb = "set"
	RuleAdded     Verb = "rule-add"
	RuleRemoved   Verb = "rule-rm"
	RuleChanged   Verb = "rule-change"
	Joined        Verb = "merge"
	Compacted     Verb = "compact"
	LeftNote      Verb = "note"
	HeldBack      Verb = "hold"
	Sent          Verb = "send"
	DidApprove    Verb = "approve"
	Unapproved    Verb = "unapprove"
	Ended         Verb = "finish"
	Reopened      Verb = "reopen"
	Commented     Verb = "comment"
	AgreedToPlan  Verb = "plan-approve"
	ReturnedPlan  Verb = "plan-return"
	Followed      Verb = "pr-pull"
	Picked        Verb = "pr-pick"
	Unpicked      Verb = "pr-unpick"
	Posted        Verb = "pr-push"
	RanCheck      Verb = "check"
	ForgotCheck   Verb = "forget-check"
	SharedSet     Verb = "share" // which a writer may do too
)

// What a writer does, beside each [Step].
const (
	Asked     Verb = "ask"
	Told      Verb = "fact"
	Rewrote   Verb = "rewrite"
	Delegated Verb = "delegate"
	Toured    Verb = "tour"
	Planned   Verb = "plan" // which a user may do too
)

// Event is one act as the history keeps it, in a commit's message.
type Event struct {
	Verb Verb
	// IDs name the headings that the act was on, and Related the others that it concerns.
	IDs, Related []ID
	Detail       string
	// Undoes is the commit that an undo reversed.
	Undoes Hash
	// Replaces are the commits that this one stands for without descending from
	// them. A message keeps only the start of each, as [Hash.Abbreviated] gives it.
	Replaces []Hash
}

const (
	idsInSubject    = 3
	longestDetail   = 72
	idsTrailer      = "Headings: "
	undoesTrailer   = "Undoes: "
	relatedTrailer  = "Related: "
	replacesTrailer = "Replaces:"
)

// Message is the commit's message, such as "answer k3v9x2mq: yes".
func (e Event) Message() string {
	message, trailers := string(e.Verb), ""
	if len(e.IDs) > idsInSubject {
		trailers += idsTrailer + joinIDs(e.IDs) + "\n"
	} else if len(e.IDs) > 0 {
		message += " " + joinIDs(e.IDs)
	}
	if len(e.Related) > 0 {
		trailers += relatedTrailer + joinIDs(e.Related) + "\n"
	}
	if e.Undoes != "" {
		trailers += undoesTrailer + string(e.Undoes) + "\n"
	}
	if len(e.Replaces) > 0 {
		line := []byte(replacesTrailer)
		for _, commit := range e.Replaces {
			line = append(append(line, ' '), commit.Abbreviated()...)
		}
		trailers += string(line) + "\n"
	}
	if e.Detail != "" {
		message += ": " + withoutControls(Shorten(e.Detail, longestDetail))
	}
	if trailers != "" {
		return message + "\n\n" + trailers
	}
	return message + "\n"
}

// Replacing adds a commit to those that a message says its own stands for.
func Replacing(message string, commit Hash) string {
	message = strings.TrimRight(message, "\n") + "\n"
	if !strings.Contains(message, "\n\n") {
		message += "\n"
	}
	return message + replacesTrailer + " " + string(commit.Abbreviated()) + "\n"
}

// ParseEvent reads a commit's message. One that git-ws did not write has a verb that it does not know.
func ParseEvent(message string) Event {
	subject, rest, _ := strings.Cut(message, "\n")
	opening, detail, _ := strings.Cut(subject, ": ")
	verb, ids, _ := strings.Cut(opening, " ")
	event := Event{Verb: Verb(verb), IDs: splitIDs(ids), Detail: detail}
	for line := range strings.Lines(rest) {
		if ids, found := strings.CutPrefix(line, idsTrailer); found {
			event.IDs = splitIDs(ids)
		} else if ids, found := strings.CutPrefix(line, relatedTrailer); found {
			event.Related = splitIDs(ids)
		} else if commit, found := strings.CutPrefix(line, undoesTrailer); found {
			event.Undoes = Hash(strings.TrimSpace(commit))
		} else if commits, found := strings.CutPrefix(line, replacesTrailer); found {
			for commit := range strings.FieldsSeq(commits) {
				event.Replaces = append(event.Replaces, Hash(commit))
			}
		}
	}
	return event
}

// Undone returns the event that an undo reversed, from the verb and the quoted detail that the undo keeps of it.
func (e Event) Undone() Event {
	verb, quoted, _ := strings.Cut(e.Detail, " ")
	detail, err := strconv.Unquote(quoted)
	if err != nil { // A commit's subject has cut it short.
		detail = strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(strings.TrimPrefix(quoted, `"`))
	}
	return Event{Verb: Verb(verb), IDs: e.IDs, Related: e.Related, Detail: detail}
}

// AppliedPart reports whether the event applied some files of a proposal, and not all.
func (e Event) AppliedPart() bool { return e.Verb == DidApply && e.Detail == appliedPartTitle }

// Concerns reports whether the event touched a heading whose id starts so.
func (e Event) Concerns(prefix ID) bool {
	return slices.ContainsFunc(slices.Concat(e.IDs, e.Related), func(id ID) bool {
		return strings.HasPrefix(string(id), string(prefix))
	})
}

func joinIDs(ids []ID) string { return withoutControls(Join(ids, " ")) }

func splitIDs(text string) []ID {
	var ids []ID
	for word := range strings.FieldsSeq(text) {
		ids = append(ids, ID(word))
	}
	return ids
}

// withoutControls keeps stored text in a message from starting a line or acting on a terminal.
func withoutControls(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
