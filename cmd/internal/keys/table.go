// Package keys is the one table of what keys do. The bindings, the help, the
// footer and the page in the docs all come from it.
package keys

// Action is something that a key does. Its name is the one in git config: ws.key.NAME.
type Action string

// Scope is a part of the screen in which keys have a meaning.
type Scope string

// The scopes. A view has its own, then Heading if it is about one, then Everywhere.
const (
	Everywhere Scope = "Everywhere"
	Heading    Scope = "On a heading"
	Outline    Scope = "In the outline"
	Diff       Scope = "In the diff"
	Pane       Scope = "In the code pane"
	Rules      Scope = "In a panel of rules"
	Fields     Scope = "In the panel of fields"
	Writers    Scope = "In the panel of writers"
	Request    Scope = "On a permission request"
	CheckList  Scope = "In the panel of checks"
	Web        Scope = "On the web page"
	Prompt     Scope = "While typing"
)

// The actions.
const (
	Up          Action = "up"
	Down        Action = "down"
	Top         Action = "top"
	Bottom      Action = "bottom"
	PageUp      Action = "page-up"
	PageDown    Action = "page-down"
	Open        Action = "open"
	Back        Action = "back"
	Select      Action = "select"
	Raise       Action = "raise"
	Hold        Action = "hold"
	SendHeld    Action = "send-held"
	Approve     Action = "approve"
	Search      Action = "search"
	Accept      Action = "accept"
	Undo        Action = "undo"
	Pick        Action = "pick"
	CodePane    Action = "code-pane"
	Writer      Action = "writer"
	Start       Action = "start"
	ShowRequest Action = "request"
	Steering    Action = "steer-rules"
	Denying     Action = "deny-rules"
	Allowing    Action = "allow-rules"
	Goal        Action = "goal"
	Shared      Action = "shared"
	PickPR      Action = "pr-pick"
	Finish      Action = "finish"
	PullPR      Action = "pr-pull"
	PushPR      Action = "pr-push"
	Why         Action = "why"
	Remind      Action = "remind"
	Help        Action = "help"
	Suspend     Action = "suspend"
	Quit        Action = "quit"

	Yes    Action = "yes"
	No     Action = "no"
	Option Action = "option"
	Answer Action = "answer"
	What   Action = "what"
	Now    Action = "now"
	Tick   Action = "tick"
	Note   Action = "note"
	Revert Action = "revert"

	Next       Action = "next"
	Previous   Action = "previous"
	Fold       Action = "fold"
	Settle     Action = "settle"
	Later      Action = "later"
	Priority   Action = "priority"
	Reword     Action = "reword"
	Assign     Action = "assign"
	Pin        Action = "pin"
	MoveUp     Action = "move-up"
	MoveDown   Action = "move-down"
	Drop       Action = "drop"
	DropAtOnce Action = "drop-at-once"
	Clean      Action = "clean"
	CleanFacts Action = "clean-facts"
	ShowDiff   Action = "diff"
	WholePlan  Action = "whole-plan"

	Widen      Action = "widen"
	Narrow     Action = "narrow"
	Since      Action = "since"
	SideBySide Action = "side-by-side"
	FileList   Action = "file-list"
	NextHunk   Action = "next-hunk"
	PrevHunk   Action = "previous-hunk"
	NextFile   Action = "next-file"
	PrevFile   Action = "previous-file"
	Viewed     Action = "viewed"
	NextThread Action = "next-thread"
	PrevThread Action = "previous-thread"
	EditThread Action = "reword-thread"
	DropThread Action = "drop-thread"
	NextCommit Action = "next-commit"
	PrevCommit Action = "previous-commit"
	Context    Action = "context"
	Whitespace Action = "whitespace"
	Wrap       Action = "wrap"
	FoldFile   Action = "fold-file"
	Left       Action = "left"
	Right      Action = "right"

	NextTab Action = "next-tab"
	PrevTab Action = "previous-tab"

	AddRule    Action = "add-rule"
	EditRule   Action = "edit-rule"
	DeleteRule Action = "delete-rule"

	SetField    Action = "set"
	Filter      Action = "filter"
	Group       Action = "group"
	ShowFields  Action = "fields"
	AddField    Action = "add-field"
	AddOption   Action = "add-option"
	RemoveField Action = "remove-field"
	Table       Action = "table"
	Board       Action = "board"

	Fresh  Action = "fresh"
	Stop   Action = "stop"
	Output Action = "output"

	Permit Action = "permit"
	Deny   Action = "deny"

	Checks      Action = "checks"
	NextCheck   Action = "next-check"
	ForgetCheck Action = "forget-check"

	History Action = "history"

	Send       Action = "send"
	NewLine    Action = "new-line"
	Editor     Action = "editor"
	Complete   Action = "complete"
	OtherDraft Action = "other-draft"
	Cancel     Action = "cancel"
)

// Binding is one row of the table. Keys are spelled as Bubble Tea prints them.
type Binding struct {
	Scope  Scope
	Action Action
	Keys   []string
	// Short is the footer's word, and Help the line in the help.
	Short, Help string
	// Everyday marks the keys that the help opens on and that the footer falls back on.
	Everyday bool
}

func row(scope Scope, action Action, short, help string, keys ...string) Binding {
	return Binding{Scope: scope, Action: action, Keys: keys, Short: short, Help: help}
}

// daily is a row for an everyday key. Those of one view must fit a screen of 80 by 24, a line each.
func daily(scope Scope, action Action, short, help string, keys ...string) Binding {
	return Binding{Scope: scope, Action: action, Keys: keys, Short: short, Help: help, Everyday: true}
}

// defaults is the table, in the order of the help.
func defaults() []Binding {
	return []Binding{
		daily(Heading, Yes, "yes", "Answer yes, apply a proposal, or accept finished work", "y"),
		daily(Heading, No, "no", "Answer no, reject a proposal, or send finished work back", "n"),
		daily(Heading, Option, "option", "Pick that option", "1", "2", "3", "4", "5", "6", "7", "8", "9"),
		daily(Heading, Answer, "reply", "Type an answer", "r", "R"),
		daily(Heading, What, "what?", "Ask the writer to explain the question, or the selected words", "?"),
		row(Heading, Now, "now", "Make your next answer or comment interrupt a busy writer", "!"),
		row(Heading, Tick, "tick", "Leave this file of a proposal out; again includes it", "i"),
		row(Heading, Note, "note", "Write a note to go with your yes or no", "N"),
		row(Heading, Revert, "revert", "Revert an applied proposal", "U"),
		row(Heading, Assign, "assign", "Assign the question to one writer, or to none; turn a note or a pull request's comment into work", "@"),
		row(Heading, PickPR, "pick to post", "Mark this text to be posted on the pull request; again unmarks it", "*"),

		daily(Outline, Next, "next", "Go to the next thing that waits on you", "f", "alt+n"),
		daily(Outline, ShowDiff, "diff", "Show the diff for this question", "d"),
		daily(Outline, Settle, "settle", "Settle a question, or mark a fact or note read; again undoes it", "t"),
		daily(Outline, Later, "later", "Put the question off; again undoes it", "m"),
		row(Outline, Previous, "previous", "Go to the previous thing that waits on you", "b", "alt+p"),
		row(Outline, Fold, "fold", "Open or fold", "tab"),
		row(Outline, WholePlan, "whole plan", "Show the whole of a new version of a plan; again shows what has changed", "s"),
		row(Outline, Priority, "priority", "Set the priority", ","),
		row(Outline, SetField, "set a field", "Set or clear a field", "="),
		row(Outline, Filter, "filter", "Show only the headings that have some value in a field", "&"),
		row(Outline, Group, "group", "Group by state, then by each select or checkbox, then not at all", "%"),
		row(Outline, Reword, "reword", "Reword", "e"),
		row(Outline, Pin, "pin", "Pin a fact; again unpins it", "p"),
		row(Outline, MoveUp, "move up", "Move the heading up", "alt+up"),
		row(Outline, MoveDown, "move down", "Move the heading down", "alt+down"),
		row(Outline, Drop, "drop", "Drop, asking first", "k"),
		row(Outline, DropAtOnce, "drop", "Drop at once", "ctrl+k"),
		row(Outline, Clean, "clean", "Remove settled questions, and facts that nothing links to", "K"),
		row(Outline, CleanFacts, "clean facts", "Remove only the facts that nothing links to", "F"),

		daily(Diff, Viewed, "viewed", "Mark the file as viewed and go to the next; again unmarks it", "x", "V"),
		daily(Diff, FileList, "files", "Go to the list of files, and back", "tab"),
		daily(Diff, NextHunk, "next hunk", "Go to the next hunk", "f"),
		daily(Diff, NextFile, "next file", "Go to the next file", "]"),
		daily(Diff, NextThread, "next thread", "Go to the next thread", "}"),
		row(Diff, Widen, "wider", "Widen to the file, then to the whole change", "+", "=", "d"),
		row(Diff, Narrow, "narrower", "Narrow the diff again", "-"),
		row(Diff, Context, "context", "Show more lines around this hunk", "e"),
		row(Diff, Since, "show", "Switch what is compared. For a question: its work, what changed since it was asked, or the whole change then or now. For a file that you have viewed: all of it, or only what is new", "s"),
		row(Diff, FoldFile, "unfold", "Unfold or fold the file", "X"),
		row(Diff, Whitespace, "white space", "Ignore changes to white space; again shows them", "_"),
		row(Diff, Wrap, "wrap", "Wrap long lines; again cuts them", "T"),
		row(Diff, SideBySide, "layout", "Side by side, or one column", "|"),
		row(Diff, PrevHunk, "previous hunk", "Go to the previous hunk", "b"),
		row(Diff, PrevFile, "previous file", "Go to the previous file", "["),
		row(Diff, PrevThread, "previous thread", "Go to the previous thread", "{"),
		row(Diff, EditThread, "edit", "Reword the thread, such as a comment that you hold back", "E"),
		row(Diff, DropThread, "drop", "Drop the thread, asking first", "D"),
		row(Diff, NextCommit, "by commit", "Show the next commit alone; after the last, the whole change", ">"),
		row(Diff, PrevCommit, "previous commit", "Show the previous commit alone", "<"),

		daily(Pane, NextTab, "next tab", "Go to the next tab", "tab"),
		row(Pane, PrevTab, "previous tab", "Go to the previous tab", "shift+tab"),

		daily(Rules, AddRule, "add", "Add a rule", "a"),
		daily(Rules, EditRule, "edit", "Edit the rule", "e"),
		daily(Rules, DeleteRule, "delete", "Delete the rule", "d"),

		daily(Fields, AddField, "add", "Declare a field", "a"),
		daily(Fields, AddOption, "add an option", "Add an option to the select", "+"),
		daily(Fields, RemoveField, "remove", "Remove the field or the option", "d"),

		daily(Writers, Fresh, "fresh", "Start the writer in a new conversation", "F"),
		daily(Writers, Stop, "stop", "Stop the writer", "x"),
		daily(Writers, Output, "output", "Go into the writer's output to scroll it, and back", "tab"),

		daily(Request, Permit, "permit", "Allow this one call", "p"),
		daily(Request, Deny, "deny", "Deny it", "d"),

		daily(CheckList, NextCheck, "next check", "Show the output of the next check", "tab"),
		daily(CheckList, ForgetCheck, "forget", "Forget the check, asking first", "d"),

		row(Web, History, "history", "Show the history", "H"),
		row(Web, Table, "table", "Show the headings as a table", "^"),
		row(Web, Board, "board", "Show them as a board", "M"),

		daily(Everywhere, Raise, "raise", "Comment on this line of code or of a plan, or raise a new subject", "c", "alt+enter"),
		daily(Everywhere, Undo, "undo", "Undo your last action", "u"),
		daily(Everywhere, Quit, "quit", "Close this view; in the outline, quit", "q"),
		daily(Everywhere, Search, "search", "Search; n and N then go to the next and the previous match", "/"),
		daily(Everywhere, Select, "select", "Select words, or lines of code", "v"),
		daily(Everywhere, Finish, "finish", "Finish the review, asking first; again reopens it", "Q"),
		row(Everywhere, Up, "up", "Move up a line", "up", "ctrl+p"),
		row(Everywhere, Down, "down", "Move down a line", "down", "ctrl+n"),
		row(Everywhere, Left, "left", "Move or scroll left", "left"),
		row(Everywhere, Right, "right", "Move or scroll right", "right"),
		row(Everywhere, Top, "top", "Go to the top", "g", "home"),
		row(Everywhere, Bottom, "bottom", "Go to the bottom", "G", "end"),
		row(Everywhere, PageDown, "page", "Go down a page; past the outline's end, to the next workspace that needs you", "space", "pgdown"),
		row(Everywhere, PageUp, "page up", "Go up a page", "pgup"),
		row(Everywhere, Open, "open", "Follow the link, or open this line in your editor", "enter", "o"),
		row(Everywhere, Back, "back", "Go back", "esc", "backspace"),
		row(Everywhere, Hold, "hold", "Hold your new comments back from the writer; again stops holding", "z"),
		row(Everywhere, SendHeld, "send", "Send the comments that you held back to the writer", "Z"),
		row(Everywhere, Approve, "approve", "Approve the change under review as it stands; again withdraws that", "L"),
		row(Everywhere, Accept, "accept", "Let your writer see what a teammate wrote; elsewhere, show a pulled goal or rules", "A"),
		row(Everywhere, Why, "why", "Show what was decided about this code, in any workspace", "I"),
		row(Everywhere, Checks, "checks", "Show the checks and their output", "C"),
		row(Everywhere, PullPR, "pull", "Bring in the pull request's comments", "("),
		row(Everywhere, PushPR, "post", "Show what would go to the pull request, and post it with a verdict", ")"),
		row(Everywhere, Goal, "goal", "Set the goal", "w"),
		row(Everywhere, Shared, "shared", "Show the shared state, and set a value", "$"),
		row(Everywhere, Remind, "remind", "Nudge the writers: remind them of the goal, and end a pause", "ctrl+w"),
		row(Everywhere, ShowFields, "fields", "The workspace's fields", "#"),
		row(Everywhere, Steering, "steer", "Steering rules", "S"),
		row(Everywhere, Denying, "deny", "Deny rules", "B"),
		row(Everywhere, Allowing, "allow", "Allow rules; on a permission request, make one of it", "W"),
		row(Everywhere, Writer, "writers", "The writers: their state and their output", "O", "a"),
		row(Everywhere, Start, "start", "Start or resume the writer", "ctrl+r"),
		row(Everywhere, ShowRequest, "request", "Show the permission request that waits", "Y"),
		row(Everywhere, CodePane, "code", "Go to the code pane, and close it", "ctrl+g"),
		row(Everywhere, Pick, "workspaces", "Pick a workspace", "P"),
		row(Everywhere, Help, "help", "Show the everyday keys; again shows every key", "h", "f1"),
		row(Everywhere, Suspend, "suspend", "Suspend", "ctrl+z"),

		row(Prompt, Send, "send", "Send", "enter"),
		row(Prompt, NewLine, "new line", "Add a line", "alt+enter"),
		row(Prompt, Editor, "editor", "Continue in your editor", "ctrl+e"),
		row(Prompt, Complete, "complete", "Complete the word; in a new subject, choose whom it is for: a writer, or people as a note", "tab"),
		row(Prompt, OtherDraft, "other draft", "Continue another of your drafts", "ctrl+o"),
		row(Prompt, Cancel, "cancel", "Stop, and keep the draft", "esc"),
	}
}
