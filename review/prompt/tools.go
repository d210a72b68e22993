package prompt

import (
	"fmt"

	"git-ws/review"
)

// Instructions is all that the server says to an agent that has not called it.
// Every session in the repository reads it, so it must start none on a review.
const Instructions = "A review workspace shared with the user. Use these tools only when the user asks for a workspace, or you are told that you have one."

// What each tool is for. Lengths are given in words, which a model can count.
const (
	SetWorkspaceHelp = "Join or make a workspace, and learn how it works. Call it first, once, and only when the user asks for one."
	ListHelp         = "Show the goal and your questions, with the user's answers."
	QuestionHelp     = "Ask the user short questions, each at its code. Send all in one call."
	FactHelp         = "Tell the user things that need no answer. Fields and limits are a question's."
	StateHelp        = "Act on a question that is yours."
	DeleteHelp       = `Remove a settled question, an unpinned fact or a "writer:" entry.`
	DiffHelp         = "Read a diff: its files, then the line numbers to ask at. It becomes the user's default diff."
	RecallHelp       = "What the user has decided, in any review. Give file, words or both. Words also search git ws's manual."
	WaitHelp         = "Wait until something is yours, then show it. Call it if nothing else wakes you."
)

// What each argument is for.
const (
	NameHelp          = "Best the branch's."
	AllHelp           = "Every question and fact."
	QuestionLabelHelp = `About 10 words, ending in "?".`
	FactLabelHelp     = `Not ending in "?".`
	NoteHelp          = `1 or 2 bullets "why :: text", each at most 12 words. Also what, how, therefore, risk, rule, scope, example.`
	LikeNoteHelp      = "Bullets, as for a question."
	SideHelp          = `"old" for a removed line.`
	SaysHelp          = "A caption."
	AlsoHelp          = "More places."
	RevspecHelp       = "main...HEAD for a branch, REV^! for one commit, HEAD for uncommitted work."
	OptionsHelp       = "2 to 9 choices, a few words each."
	PriorityHelp      = "A (first) to C."
	RewriteHelp       = "To rewrite that one."
	RewriteActHelp    = "Usually none: it goes to the user."
	GoalHelp          = "One line, only if none is set."
	AboutHelp         = "The id of the question that it explains."
	ActHelp           = "work: take it up. put-down: let go. refine: hand it to the user. close, then close-for-sure: it is done."
	ResultHelp        = `What was done or is needed, in at most 12 words. Further lines may be bullets "why :: text".`
	NextHelp          = "Then take up your next question. Use it whenever you hand one over."
	SecondsHelp       = "50 unless given."
)

// What is wrong with an argument. Each format starts with the argument's name.
const (
	MissingArgument = "%s is missing."
	UnknownArgument = "%s has no argument %q. It takes: %s."
	NotText         = "%s must be a string, not %s."
	NotNumber       = "%s must be a whole number, 0 or more, not %s."
	NotFlag         = "%s must be true or false, not %s."
	NotObject       = "%s must be an object, not %s."
	ListOrOne       = "Give %s or the fields of one item, not both."
	TooManyItems    = "%s has %d items; the limit is %d."
)

// MessageTooLarge refuses a message that was not read.
func MessageTooLarge(limit int) string {
	return fmt.Sprintf("The message is over the limit of %d MiB, so nothing was done. Point at code with file and line; do not send it.", limit>>20)
}

// BadArguments refuses a call for all the faults in its arguments.
func BadArguments(faults []string) error {
	refusal := &review.Refusal{Reason: review.BadInput, Message: "Nothing was done:", Details: faults}
	return fmt.Errorf("%w\n%s", refusal, waysOut[review.BadWording])
}

// NeedsRepository follows the failure to find a repository with its way out.
func NeedsRepository(failure error) string {
	return lines(failure.Error(), "Ask the user to start the agent inside a git repository, or the server as: git ws -C DIR mcp")
}

// The tool for proposals.
const (
	ProposeHelp = "Offer a change to files as a question. Nothing changes until the user applies all, part or none of it. Applied whole, it is settled."
	ActionsHelp = "1 to 20, played in order. action is create (text), edit (old, which occurs once unless all; new), " +
		`insert (text; at "start" or "end", or after_line with its line_text), delete, or move (to). file is from the top of the repository. ` +
		"For the workspace's fields: edit_schema (field; type, which is text, number, date, checkbox or select(a, b), with any default; or remove), edit_note (id, fields as name=value)."
	PatchHelp      = "A unified diff, instead of actions."
	ProposalIDHelp = "A question of yours to put it on and hand over."

	ActionsOrPatch = "Give actions or a patch, not both."
	NoProposals    = "The user has switched proposals off. Ask with " + QuestionTool + " instead."
)

// The tool for delegating.
const (
	DelegateHelp  = "Hand a part of your held question to another writer. You hear its result."
	ToHelp        = "One of your delegates."
	PartLabelHelp = "What it is to do, in one line."
)

// The command /ws, for a client that cannot be woken. The line that the user typed follows it.
const (
	WaitingCommandHelp = "Work in a review workspace"
	WaitingCommand     = "Do what the /ws line below asks in a review workspace. Call " + SetWorkspaceTool +
		" first, unless you are bound already, and follow its briefing. Whenever nothing is yours, call " + WaitTool + "."
)
