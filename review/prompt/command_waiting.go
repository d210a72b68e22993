package prompt

// The command /ws, for a client that cannot be woken. The line that the user typed follows it.
const (
	WaitingCommandHelp = "Work in a review workspace"
	WaitingCommand     = "Do what the /ws line below asks in a review workspace. Call " + SetWorkspaceTool +
		" first, unless you are bound already, and follow its briefing. Whenever nothing is yours, call " + WaitTool + "."
)
