package hooks

import (
	"git-ws/review"
	"git-ws/review/prompt"
	"git-ws/review/writers"
)

// Log adds a tool call, or what has become of one, to the output that the user can watch.
func (s Steering) Log(event Event, held review.ID, decision Decision) error {
	entry := writers.Output{Held: held, Call: event.Call.ID, Kind: writers.ToolUpdated}
	switch event.Kind {
	case BeforeTool:
		entry.Kind = writers.ToolCalled
	case PermissionAsked, PermissionShown:
		entry.Outcome = writers.CallPrompted
	case RanUnasked:
		entry.Outcome = writers.CallUnasked
	case ToolFailed:
		entry.Outcome = writers.CallFailed
	default:
		return nil
	}
	entry.Text = event.Call.Text(s.Site())
	switch tool, ours := event.Call.Ours(); {
	case event.Kind == RanUnasked:
	case decision.Verdict == Deny:
		entry.Outcome = writers.CallDenied
	case ours && event.Kind == BeforeTool:
		entry.Text = describeRead(tool)
	case ours:
		return nil
	case decision.Verdict == Allow:
		entry.Outcome = writers.CallAllowed
	}
	if entry.Text == "" {
		return nil
	}
	return s.Writer.Log(entry)
}

// describeRead says what a writer does with a tool of ours. It is "" for one that writes: the server logs what came of that.
func describeRead(tool string) string {
	switch tool {
	case prompt.ListTool:
		return "read its questions"
	case prompt.DiffTool:
		return "read a diff"
	case prompt.RecallTool:
		return "looked up earlier decisions"
	case prompt.WaitTool:
		return "waited for you"
	}
	return ""
}
