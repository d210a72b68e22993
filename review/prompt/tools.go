package prompt

import (
	"fmt"

	"git-ws/review"
)

// Instructions is all that the server says to an agent that has not called it.
// Every session in the repository reads it, so it must start none on a review.
const Instructions = "A review workspace shared with the user. Use these tools only when the user asks for a workspace, or you are told that you have one."

// What each tool is for.
const (
	SetWorkspaceHelp = "Join a workspace, making it if need be, and learn how it works. Call it first, once, and only when the user asks for a workspace."
	ListHelp         = "Show the goal and the questions that are yours now, with the user's answers."
	QuestionHelp     = "Ask the user one short question, at the code that it is about. With id, rewrite that question and hand it back. " +
		"Bullets, options and captions are at most 300 characters in all; file, line and url cost nothing."
	FactHelp   = "Tell the user one thing that needs no answer. With id, rewrite that fact. The limits are a question's."
	StateHelp  = "Act on a question that is yours, leaving its words alone."
	DeleteHelp = `Remove a settled question, an unpinned fact or a "writer:" entry.`
	DiffHelp   = "Read a diff, with the line numbers to ask at. It becomes the user's default diff, unannounced."
	RecallHelp = "What the user has already decided, in any review. Give file, words or both."
	WaitHelp   = "Wait until something is yours, then show it. Call it if nothing else wakes you."
)

// What each argument is for.
const (
	NameHelp          = "Like a branch's; best that of the one under review."
	AllHelp           = "Every question and fact, not only yours."
	PageHelp          = "From 1, if a reply says there is more."
	QuestionLabelHelp = `One line of at most 200 characters, ending in "?".`
	FactLabelHelp     = `One line of at most 200 characters, not ending in "?".`
	NoteHelp          = `Bullets "intention :: text", each at most 120 characters. Intentions: what, why, how, therefore, rule, scope, example, who, tl;dr, authorship.`
	LikeNoteHelp      = "Bullets, as for a question."
	FileHelp          = "The user sees its code."
	LineHelp          = "From 1."
	EndLineHelp       = "The last line of a range."
	SideHelp          = `"old" for a line that the change removes.`
	SaysHelp          = "A caption for the file or url."
	URLHelp           = "A whole http(s) address."
	AlsoHelp          = "More places, each a file or a url."
	RevspecHelp       = "main...HEAD for a branch, REV^! for one commit, HEAD for uncommitted work."
	OptionsHelp       = "2 to 9 short choices, which the user picks with one key."
	RewriteHelp       = "The one to rewrite; none adds one."
	RewriteActHelp    = "With id: an act of " + StateTool + " to take as well. Without one, the question goes to the user."
	AboutHelp         = "The id of the question that this explains."
	IDHelp            = "As in the listing."
	ActHelp           = "work: take it up. put-down: let go. refine: hand it to the user. close, then close-for-sure: it is done."
	ResultHelp        = "What was done or is needed, in one line of at most 120 characters."
	PathsHelp         = "Only these files or directories."
	SecondsHelp       = "How long at most; 50 unless given."
)

// What is wrong with an argument. Each format starts with the argument's name.
const (
	MissingArgument = "%s is missing."
	UnknownArgument = "%s has no argument %q. It takes: %s."
	NotText         = "%s must be a string, not %s."
	NotNumber       = "%s must be a whole number, 0 or more, not %s."
	NotFlag         = "%s must be true or false, not %s."
	NotObject       = "%s must be an object, not %s."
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
	ProposeHelp       = "Offer a change to files as a question. Nothing changes until the user applies all, part or none of it; you hear which."
	ProposalLabelHelp = `One line ending in "?".`
	ActionsHelp       = "1 to 20, played in order. action is create (text), edit (old, which occurs once unless all; new), " +
		`insert (text; at "start" or "end", or after_line with its line_text), delete, or move (to). file is from the top of the repository.`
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
