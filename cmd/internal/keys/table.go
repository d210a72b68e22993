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
}

func row(scope Scope, action Action, short, help string, keys ...string) Binding {
	return Binding{Scope: scope, Action: action, Keys: keys, Short: short, Help: help}
}

// defaults is the table, in the order of the help.
func defaults() []Binding {
	return []Binding{
		row(Heading, Yes, "yes", "Answer yes; apply a proposal; on a finished question, settle it", "y"),
		row(Heading, No, "no", "Answer no; reject a proposal; on a finished question, say what is missing; in a search, go to the next match", "n"),
		row(Heading, Option, "option", "Pick that option", "1", "2", "3", "4", "5", "6", "7", "8", "9"),
		row(Heading, Answer, "reply", "Type an answer", "r", "R"),
		row(Heading, What, "what?", "Ask what it meant, or what the selected words did", "?"),
		row(Heading, Now, "now", "Send the next answer, subject or rewording now, not as the writer's turn ends", "!"),
		row(Heading, Tick, "tick", "Leave this file of a proposal out; again includes it", "i"),
		row(Heading, Note, "note", "Write a note to go with your yes or no; in a search, go to the previous match", "N"),
		row(Heading, Revert, "revert", "Revert an applied proposal", "U"),
		row(Heading, Assign, "assign", "Assign the question to one writer, or to none; turn a note or a pull request's comment into work", "@"),
		row(Heading, PickPR, "pick to post", "Pick these words for the pull request; again keeps them private", "*"),

		row(Outline, Next, "next", "Go to the next thing that waits on you", "f", "alt+n"),
		row(Outline, Previous, "previous", "Go to the previous one", "b", "alt+p"),
		row(Outline, Fold, "fold", "Open or fold", "tab"),
		row(Outline, ShowDiff, "diff", "Show the diff at this place", "d"),
		row(Outline, WholePlan, "whole plan", "Show the whole of a new version of a plan; again shows what has changed", "s"),
		row(Outline, Settle, "settle", "Settle, or mark a fact or a note read; again takes it back", "t"),
		row(Outline, Later, "later", "Put off; again takes it back", "m"),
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
		row(Outline, Clean, "clean", "Clean out what is settled, and the facts that nothing needs", "K"),
		row(Outline, CleanFacts, "clean facts", "Clean out only those facts", "F"),

		row(Diff, Widen, "wider", "Widen to the file, then to the whole change", "+", "=", "d"),
		row(Diff, Narrow, "narrower", "Narrow again", "-"),
		row(Diff, Context, "context", "Show more lines around this hunk", "e"),
		row(Diff, Since, "show", "For a heading, show in turn what has changed since it was asked, its work, the change as asked, and today's; in a file that has changed since you viewed it, all of it or only what is new", "s"),
		row(Diff, Viewed, "viewed", "Mark the file as viewed, and go to the next that is not; again unmarks it", "x", "V"),
		row(Diff, FoldFile, "unfold", "Unfold or fold the file", "X"),
		row(Diff, Whitespace, "white space", "Ignore changes to white space; again shows them", "_"),
		row(Diff, Wrap, "wrap", "Wrap long lines; again cuts them", "T"),
		row(Diff, SideBySide, "layout", "Side by side, or one column", "|"),
		row(Diff, FileList, "files", "Go to the list of files, where a search filters it, and back", "tab"),
		row(Diff, NextHunk, "next hunk", "Go to the next hunk", "f"),
		row(Diff, PrevHunk, "previous hunk", "Go to the previous hunk", "b"),
		row(Diff, NextFile, "next file", "Go to the next file", "]"),
		row(Diff, PrevFile, "previous file", "Go to the previous file", "["),
		row(Diff, NextThread, "next thread", "Go to the next thread", "}"),
		row(Diff, PrevThread, "previous thread", "Go to the previous thread", "{"),
		row(Diff, EditThread, "edit", "Reword the thread, such as a comment that you hold back", "E"),
		row(Diff, DropThread, "drop", "Drop the thread, asking first", "D"),
		row(Diff, NextCommit, "by commit", "Show the next commit alone; after the last, the whole change", ">"),
		row(Diff, PrevCommit, "previous commit", "Show the previous commit alone", "<"),

		row(Pane, NextTab, "next tab", "Go to the next tab", "tab"),
		row(Pane, PrevTab, "previous tab", "Go to the previous tab", "shift+tab"),

		row(Rules, AddRule, "add", "Add a rule", "a"),
		row(Rules, EditRule, "edit", "Edit the rule", "e"),
		row(Rules, DeleteRule, "delete", "Delete the rule", "d"),

		row(Fields, AddField, "add", "Declare a field", "a"),
		row(Fields, AddOption, "add an option", "Add an option to the select", "+"),
		row(Fields, RemoveField, "remove", "Remove the field or the option", "d"),

		row(Writers, Fresh, "fresh", "Start the writer in a new conversation", "F"),
		row(Writers, Stop, "stop", "Stop the writer", "x"),
		row(Writers, Output, "output", "Give its output the panel and the arrows, and go back", "tab"),

		row(Request, Permit, "permit", "Allow this one call", "p"),
		row(Request, Deny, "deny", "Deny it", "d"),

		row(CheckList, NextCheck, "next check", "Show the output of the next check", "tab"),
		row(CheckList, ForgetCheck, "forget", "Forget the check, asking first", "d"),

		row(Web, History, "history", "Show the history", "H"),
		row(Web, Table, "table", "Show the headings as a table", "^"),
		row(Web, Board, "board", "Show them as a board", "M"),

		row(Everywhere, Up, "up", "Move up a line", "up", "ctrl+p"),
		row(Everywhere, Down, "down", "Move down a line", "down", "ctrl+n"),
		row(Everywhere, Left, "left", "Move or scroll left", "left"),
		row(Everywhere, Right, "right", "Move or scroll right", "right"),
		row(Everywhere, Top, "top", "Go to the top", "g", "home"),
		row(Everywhere, Bottom, "bottom", "Go to the bottom", "G", "end"),
		row(Everywhere, PageDown, "page", "Go down a page; past the outline's end, to the next workspace that needs you", "space", "pgdown"),
		row(Everywhere, PageUp, "page up", "Go up a page", "pgup"),
		row(Everywhere, Search, "search", "Search", "/"),
		row(Everywhere, Open, "open", "Follow the link, or open the editor where this line is now", "enter", "o"),
		row(Everywhere, Back, "back", "Go back", "esc", "backspace"),
		row(Everywhere, Select, "select", "Select words, or lines of code", "v"),
		row(Everywhere, Raise, "raise", "Raise a subject, or write a note to people; on code, with that place and quote; on lines of a plan, comment on them", "c", "alt+enter"),
		row(Everywhere, Hold, "hold", "Hold your new subjects back until you send them; again stops holding", "z"),
		row(Everywhere, SendHeld, "send", "Send the subjects that you held back to the writer", "Z"),
		row(Everywhere, Approve, "approve", "Approve the change under review as it stands; again withdraws that", "L"),
		row(Everywhere, Undo, "undo", "Undo your last act", "u"),
		row(Everywhere, Accept, "accept", "Let what a teammate wrote reach your writer; elsewhere, show a pulled goal or rules", "A"),
		row(Everywhere, Why, "why", "Show what was decided about this code, in any workspace", "I"),
		row(Everywhere, Checks, "checks", "Show the checks and their output", "C"),
		row(Everywhere, Finish, "finish", "Finish the review, asking first; again reopens it", "Q"),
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
		row(Everywhere, Help, "help", "Show the keys", "h", "f1"),
		row(Everywhere, Suspend, "suspend", "Suspend", "ctrl+z"),
		row(Everywhere, Quit, "quit", "Close this view; in the outline, quit", "q"),

		row(Prompt, Send, "send", "Send", "enter"),
		row(Prompt, NewLine, "new line", "Add a line", "alt+enter"),
		row(Prompt, Editor, "editor", "Go on in your editor", "ctrl+e"),
		row(Prompt, Complete, "complete", "Take what is offered; in a new subject, choose whom it is for: a writer, or people as a note", "tab"),
		row(Prompt, OtherDraft, "other draft", "Go on with another draft that fits here", "ctrl+o"),
		row(Prompt, Cancel, "cancel", "Stop, and keep the draft", "esc"),
	}
}
