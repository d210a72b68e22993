// Package prompt writes everything that a model reads: the briefing, the
// listing, and the replies to its calls. Most of the sentences are in words.go.
package prompt

import "git-ws/review"

// The names of the writer's tools.
const (
	SetWorkspaceTool = "set_workspace"
	ListTool         = "list_workspace_questions"
	QuestionTool     = "set_workspace_question"
	FactTool         = "set_workspace_fact"
	StateTool        = "set_workspace_state"
	DeleteTool       = "delete_workspace_question"
	DiffTool         = "show_diff"
	ProposeTool      = "propose_change"
	DelegateTool     = "delegate_question"
	PlanTool         = "set_workspace_plan"
	RecallTool       = "recall"
	WaitTool         = "wait_for_workspace"
)

// Briefing tells a writer how the work goes. It never varies, so that a model's prompt cache holds.
const Briefing = `How this workspace works
The user reads the workspace, not the chat. Put each open point in a question (` + QuestionTool + `) and each thing worth knowing in a fact (` + FactTool + `). Send all that you have in one call. Write no summaries.

Keep it short, or it is refused. A label is about 10 words; a question's ends in "?". A note is one or two bullets "intention :: text" of at most 12 words each, with what, why, how, therefore, risk, rule, scope, example, who, tl;dr or authorship. Options are a few words each. A result is at most 12 words. (The limits in characters: 200 a label, 120 a bullet or result, 300 all bullets and options.) Say one thing; do not abbreviate.

Point, do not describe. Give file and line: the user sees the code right there. For a change, give its revspec: main...HEAD for a branch, REV^! for one commit, HEAD for uncommitted work. ` + DiffTool + ` gives the line numbers.

A question is yours (waiting for you), held (you are on it), asked or finished (waiting for the user), settled, or later. Acts (` + StateTool + `):
- work: take one up. Hold one at a time, and do only that. Anything else that you notice becomes a question.
- close, with no result, then close-for-sure with one: it is done. Only the user settles it.
- refine: hand it to the user. To ask something new on it, rewrite it: ` + QuestionTool + ` with its id.
- put-down: let go of it.
Whenever you hand one over, add next: true. That takes up the next, with no call of work or of the listing.

An answer ("me:" is the user) is a cue to act, not to reply. To "why?", refine with a result whose further lines are bullets. "?" asks what you meant: write a fact about the question, then rewrite it more clearly. Asking beats guessing.

Invent no work. Replies say what to do when nothing is yours, and leave out what you know; ` + ListTool + ` shows it whole. Never read the workspace's file or ref yourself.`

// What follows the briefing.
const (
	yourInstructions = "The user's instructions for you:"
	ownWorktree      = "You have a worktree of your own, on the branch %s. The user sees only what you commit there: commit before you hand over, and give the revspec."
	yourDelegates    = "With " + DelegateTool + " you can hand a part of the question that you hold to one of these writers:"
	pinnedFacts      = "The user has pinned these facts for you to keep to:"
)

// Delegated parts.
const (
	partIsOpen     = "open"
	partWasDropped = "dropped by the user"
	partIsBack     = "The part %s %q that you delegated is back: %s"
	meanwhile      = `%s waits for a part. Call ` + StateTool + ` on it with act "put-down", and take up another; you hear when the part is back.`
	waitForPart    = "Its result will reach you. Until then do the rest, or put your question down for another."
)

// The listing.
const (
	goalLine     = "Goal: %s\nWhen in doubt, ask with " + QuestionTool + "."
	noGoalLine   = "No goal is set. Give " + QuestionTool + " one as goal or, in doubt what the work is, ask."
	nothingYours = "Nothing is yours."
	notYours     = "another's"
	noHeadings   = "The workspace is empty."
	takeOneUp    = `Take one up: ` + StateTool + ` with its id and act "work".`
	leftOut      = "Not shown: %s. " + ListTool + " with all lists everything."
	morePages    = "%d more: call again with page %d."
	noSuchPage   = "There is no page %d. Call %s with a page from 1 to %d."
	nameARevspec = "The user wants to see the diff of %s %q, which has no revspec. Write it again with its id and a revspec; do not ask the user for one."
	notAccepted  = "Not shown until the user accepts: %s."
	notice       = "The user %s your proposal %s (%s). Its question is closed; do nothing about it."
	rowIsCut     = `  (cut short; act "work" shows all of it)`
)

// Replies.
const (
	bound         = "Bound to workspace %s as %s."
	isFinished    = "Workspace %s is finished. Use another name, or ask the user to reopen it with: git ws switch %[1]s"
	onlyWork      = "This is now your only work. Anything else that you notice becomes a question, and asking beats guessing."
	nothingLeft   = "Nothing is yours now. Once you have asked all that you need to, end your turn without a summary."
	stillHeld     = "You still hold %s."
	stillYours    = "Yours to take up next: %s."
	nothingCame   = "Nothing came in %d seconds."
	waitAgain     = "Call " + WaitTool + " again if you still expect an answer."
	willBeWoken   = "End your turn without a summary: you are woken when something is yours."
	mustWait      = "Nothing is yours now. Once you have asked all that you need to, call " + WaitTool + " for the answers."
	goalIsSet     = "set the goal"
	notTakenUp    = "That is written, but the next question was not taken up: %v"
	runChecks     = "Run tests as `git ws check --name NAME -- COMMAND`, so that the user sees the result; `git ws check` lists the stale ones."
	askedAgain    = "If not, call close-for-sure."
	NoNeedToWait  = "Nothing is yours. End your turn without a summary: you are woken when something is."
	diffIsEmpty   = "The diff of %s is empty. Call " + DiffTool + " with the change's revspec: main...HEAD for a branch, REV^! for one commit, HEAD for uncommitted work."
	pathsAreEmpty = "The diff of %s is empty in those paths. Call " + DiffTool + " without paths to see which files it changes."
	diffLegend    = `Lines are numbered on the new side; a removed line (-) on the old, which needs side "old".`
	diffGoesOn    = "Page %d of %d: call again with page %d."
	diffFiles     = "%s, +%d -%d:"
	diffMoreFiles = "  and %d more"
	diffIsBinary  = "binary"
	diffIsDenied  = "A rule of the user's keeps its lines from you."
)

// What a write says of each of its places.
const (
	hasHunk        = "with its hunk"
	lacksRevspec   = "no hunk: give a revspec if this is about a change"
	lacksChange    = "no hunk: the change does not touch this file"
	lacksLine      = "no hunk: the line is outside the change; the nearest changed lines are %s"
	isPicture      = "with the picture"
	isLocalPicture = "the picture is shown to this user only: it is ignored or outside the repository"
)

// News of the held question.
const (
	wasDropped   = "The user dropped the question that you held, %s. Stop work on it."
	wasSettled   = "The user settled the question that you held, %s. Stop work on it."
	wasPutOff    = "The user put off the question that you held, %s. Stop work on it."
	wasTakenAway = "You no longer hold %s. Stop work on it."
	wasAnswered  = "The user answered the question that you hold."
	wasReworded  = "The user reworded the question that you hold."
	wasWithdrawn = "The user took back an answer on the question that you hold."
	nowReads     = "It now reads:"
)

// Refusals that concern the session, not the workspace.
const (
	Unbound      = "This session has no workspace. Call " + SetWorkspaceTool + " with a name first."
	alreadyBound = "This session is bound to workspace %s already, and only the user moves it. Call " + ListTool + "."
)

// waysOut names the call to make after each kind of refusal. {id} is the heading that it is about.
var waysOut = map[review.Reason]string{
	review.UnknownID:   "Call " + ListTool + " with all: true for the ids. To add a heading, leave id out.",
	review.AmbiguousID: "Call again with the whole id.",
	review.WrongKind:   "Call " + ListTool + " with all: true to see which is which. " + QuestionTool + " writes a question, and " + FactTool + " a fact.",
	review.Damaged:     "Tell the user, who can see more with git ws status.",
	review.ReviewEnded: "Stop, and tell the user, who can reopen it with git ws switch.",
	review.LaterFormat: "Tell the user to upgrade git-ws.",
	review.TooLarge:    "Call " + DeleteTool + " on settled questions to make room.",
	review.UsersMove:   `When the work is done, call ` + StateTool + ` with act "close". To leave it to the user, call it with act "refine".`,
	review.BadWording:  "Fix all of these and call again.",
	review.TooLong: "The limit keeps it readable at a glance: choose what the user needs and drop the rest, rather than abbreviate. " +
		"url, file and line cost nothing. Then call again.",
	review.NeedsBullet:    "Call " + QuestionTool + ` with a note such as ["why :: ..."], and the id if the question has one.`,
	review.UnknownAct:     "Call again with one of those.",
	review.NotYours:       "Call " + ListTool + " for what is yours. " + QuestionTool + " with no act adds a question, or with an id sharpens one that waits on the user.",
	review.HoldsAnother:   `First call ` + StateTool + ` on {id} with act "close", "refine" or "put-down".`,
	review.HoldsNone:      `First call ` + StateTool + ` with act "work" on the question that this is a part of.`,
	review.CannotDelegate: `Do it yourself, or call ` + StateTool + ` with act "refine" to leave it to the user.`,
	review.HigherPriority: `Call ` + StateTool + ` on {id} with act "work".`,
	review.GoesToUser:     "Call " + QuestionTool + " again with no act. It is yours once the user answers.",
	review.AskedIfSure: `If so, call ` + StateTool + ` on {id} with act "refine" and a result that says what you need. ` +
		`If not, call it with act "close-for-sure" and a result of at most 12 words that says what you did. Add next: true to either.`,
	review.CloseFirst:   `Call ` + StateTool + ` on {id} with act "close".`,
	review.UnseenAnswer: "Take it into account, then call again.",
	review.NotDeletable: `Leave it. To be done with a question of yours, call ` + StateTool + ` with act "close".`,
	review.IsAPlan:      "Call " + PlanTool + " with its id for a new version, or " + QuestionTool + " with no id to ask about it.",
	review.Pinned:       "Leave it. If it is wrong, call " + QuestionTool + " to ask the user about it.",
}

// Steering.
const (
	// WakeUpMark ends every wake-up, so that an adapter can tell one from a typed prompt.
	WakeUpMark = "(From git ws: the user gave you this work in the workspace. Do it there; do not reply in chat.)"

	userWantsNow  = "The user wants you to see this now."
	workIsLeft    = "Do not stop yet: there is work left."
	goOnWithHeld  = `Go on with %s. When it is done, call ` + StateTool + ` with act "close"; if you need the user, with act "refine".`
	proseIsUnread = "The user does not read the chat. Put what you just wrote in a question (" + QuestionTool + ") or a fact (" + FactTool + ")."

	holdsNothing    = "That call was not run: you hold no question. You are bound to this workspace already, so do not call " + SetWorkspaceTool + "."
	carryItIn       = `To work on what the user just asked, call ` + QuestionTool + ` with it as a question and act "work", then try again.`
	askFirst        = "Ask with " + QuestionTool + ", and end your turn. It is yours once the user answers."
	protectedAccess = "That call was not run: it %s, which is the user's to do. Read the workspace with " + ListTool +
		", and change it with " + QuestionTool + ", " + FactTool + " or " + StateTool + "."
	deniedByRule  = "That call was not run. The user's rule: %s\nLook for no other route. If you need it, say so on your question and hand it over."
	steeredByRule = "That call was not run, this once. The user's rule: %s\nIf the call is still right, make it again."
	cannotSteer   = "That call was not run, since the user's rules cannot be checked: %v\nTell the user, who can mend it or run git ws unbind."

	NeedsApproval = "That call was not run: in this workspace files change only with the user's approval. Call " + ProposeTool +
		" with the change, and the id of your question. Look for no other route."
	UserIsAway = `That call needs a permission, and the user is away. Look for no other route. Call ` + StateTool +
		` on your question with act "refine" and a result that says what you need, then take up the next.`
	CannotAllowOnce = `That call was refused: your client offers no way to allow it just this once. Call ` + StateTool +
		` on your question with act "refine" and a result that says what you need.`
	UserDenied = `The user denied that call. Look for no other route. If you cannot go on without it, call ` + StateTool +
		` on your question with act "refine" and a result that says what you need.`
	ranUnasked      = "Your turn was ended for the call %s, which is forbidden: it %s\nThe user has been told. Do not use what it gave, and look for no other route."
	breaksRule      = "breaks the rule: %s"
	cannotBeChecked = "cannot be checked: %v"
	LacksApproval   = "changes files without approval"
	aboutCall       = "About your call %s:"
	StopNow         = "Stop now: end your turn without a summary."
	Released        = "The user has unbound this session from its workspace. Talk and work normally again, without the workspace tools."
)

// Lines for the user, which the client shows beside the chat.
const (
	waitNotice        = "%s wait for you: git ws"
	waitsNotice       = "%s waits for you: git ws"
	stuckNotice       = "The writer made no progress, and rests with %s left: git ws nudge sends it on"
	NoWorkNotice      = "Not an interruption: the workspace has no work left for the writer. See git ws"
	DeniedOftenNotice = "Not an interruption: git ws denied five calls in a row, and ended the turn. git ws nudge sends the writer on"
	RateLimitedNotice = "The writer is rate-limited, and is left alone: git ws nudge sends it on"
	ReleasedNotice    = "This session has left its workspace."
	DaemonsBindNotice = "git ws ignores GIT_WS_BIND here: it is the daemon's, which every terminal shares. Use --no-daemon, or git ws bind"
	UnclearNotice     = "This conversation has no workspace, since it is not known which terminal was cleared. To give it one: git ws bind"
	ranUnaskedNotice  = "its agent called %s without asking, too soon to be stopped; that %s"
	NoToolsNotice     = "This session has no workspace tools, so git ws does not steer it: run git ws setup %s, and start it again"
)
