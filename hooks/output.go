package hooks

import (
	"git-ws/review"
	"git-ws/review/workspace"
)

// log adds a tool call, or what has become of one, to the output that the user can watch.
func (h Hook) log(writer *workspace.Writer, held review.ID, decision Decision) error {
	entry := workspace.Output{Held: held, Kind: workspace.ToolUpdated}
	switch h.Event.Kind {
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
	if entry.Text = h.Event.Call.Text(h.site()); entry.Text == "" {
		return nil
	}
	return writer.Log(entry)
}
