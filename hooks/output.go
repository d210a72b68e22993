package hooks

import (
	"git-ws/review"
	"git-ws/review/prompt"
	"git-ws/review/workspace"
)

// Log adds a tool call, or what has become of one, to the output that the user can watch.
func (s Steering) Log(event Event, held review.ID, decision Decision) error {
	entry := workspace.Output{Held: held, Kind: workspace.ToolUpdated}
	switch event.Kind {
	case BeforeTool:
		entry.Kind = workspace.ToolCalled
	case PermissionAsked, PermissionShown:
		entry.Outcome = workspace.CallPrompted
	case RanUnasked:
		entry.Outcome = workspace.CallUnasked
	case ToolFailed:
		entry.Outcome = workspace.CallFailed
	default:
		return nil
	}
	entry.Text = event.Call.Text(s.Site())
	switch tool, ours := event.Call.Ours(); {
	case event.Kind == RanUnasked:
	case decision.Verdict == Deny:
		entry.Outcome = workspace.CallDenied
	case ours && event.Kind == BeforeTool:
		entry.Text = looking(tool)
	case ours:
		return nil
	case decision.Verdict == Allow:
		entry.Outcome = workspace.CallAllowed
	}
	if entry.Text == "" {
		return nil
	}
	return s.Writer.Log(entry)
}

// looking says what a writer does with a tool of ours. It is "" for one that writes: the server logs what came of that.
func looking(tool string) string {
	switch tool {
	case prompt.ListTool:
		return "read its questions"
	case prompt.DiffTool:
		return "read a diff"
	case prompt.WaitTool:
		return "waited for you"
	}
	return ""
}
