package hooks

import (
	"git-ws/review"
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
	case ToolFailed:
		entry.Outcome = workspace.CallFailed
	default:
		return nil
	}
	switch decision.Verdict {
	case Allow:
		entry.Outcome = workspace.CallAllowed
	case Deny:
		entry.Outcome = workspace.CallDenied
	default:
	}
	if entry.Text = event.Call.Text(s.Site()); entry.Text == "" {
		return nil
	}
	return s.Writer.Log(entry)
}
