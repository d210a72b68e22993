package hooks

import (
	"git-ws/hooks/toolcall"
	"git-ws/review/prompt"
)

// Situation is all that the policy knows beside the event.
type Situation struct {
	// Reader has the workspace and the writer's record, which [Decide] updates.
	prompt.Reader
	Traits Traits
	// Site is where the agent works, which gives its paths their meaning.
	Site toolcall.Site
	// Strict takes the freedom out of a chat turn. Away means that nobody can answer a prompt.
	Strict, Away bool
}

// Decide is the steering policy for a bound session. It reads only its
// arguments, and changes only the writer's record.
func Decide(event Event, s Situation) (Decision, error) {
	switch event.Kind {
	case Started, Cleared, Compacted:
		return s.start(event)
	case Typed:
		s.Record.BeginChat()
		text, err := s.Unheard()
		return Decision{Text: text}, err
	case BeforeTool:
		return s.gate(event)
	case PermissionAsked:
		return s.permission(event)
	case RanUnasked:
		return s.audit(event.Call), nil
	case AfterTool, ToolFailed:
		return s.afterTool(event)
	case Stopped:
		return s.stop(event)
	case Interrupted:
		s.endTurn()
	case RateLimited:
		s.Record.EndTurn()
		return Decision{Notice: prompt.RateLimitedNotice}, nil
	case Ignored, PermissionShown, Woken, Ended, Left:
	}
	return Decision{}, nil
}

// start tells a fresh context what is the writer's.
func (s Situation) start(event Event) (Decision, error) {
	var decision Decision
	if len(s.Work()) > 0 && !event.dropsText() {
		var err error
		if decision.Text, err = s.Listing(); err != nil {
			return Decision{}, err
		}
	}
	if event.Kind != Compacted {
		s.Record.EndTurn()
	}
	if event.Kind == Started {
		s.Record.Heard = nil // Context alone starts no turn; work that is unheard does.
	}
	return decision, nil
}

func (s Situation) afterTool(event Event) (Decision, error) {
	s.Record.Turn.Denials = 0
	if event.Kind == AfterTool && event.Call.Writes(s.Site) {
		s.Record.Turn.Progress = true
	}
	return s.addUrgent(event, Decision{})
}

// addUrgent adds what cannot wait for the end of the turn. A lost question is
// left to the gate, which can also stop the call.
func (s Situation) addUrgent(event Event, decision Decision) (_ Decision, err error) {
	if news, _ := s.News(); !news.Lost && !event.dropsText() {
		decision.Text, err = s.Urgent()
	}
	return decision, err
}

// stop sends a writer on while it has work and gets somewhere with it.
func (s Situation) stop(event Event) (Decision, error) {
	turn, unheard := s.Record.Turn, s.HasUnheard()
	news, _ := s.News()
	turn.StopsWithoutProgress++
	if turn.Progress || unheard || news.Lost {
		turn.StopsWithoutProgress = 0
	}
	stuck := turn.SentOn && turn.StopsWithoutProgress >= max(1, s.Traits.MaxStopsWithoutProgress)
	if len(s.Work()) == 0 || !unheard && !s.CanGoOn() || stuck {
		s.endTurn()
		return Decision{Notice: s.RestingNotice(), Stalled: s.CanGoOn()}, nil
	}
	text, err := s.SendOn(!turn.Chat && prompt.IsProse(event.Prose))
	s.Record.EndTurn()
	s.Record.Turn.SentOn, s.Record.Turn.StopsWithoutProgress = true, turn.StopsWithoutProgress
	return Decision{Verdict: GoOn, Text: text}, err
}

// endTurn ends the turn, so that only the user's next act starts another.
func (s Situation) endTurn() {
	s.Record.EndTurn()
	s.NoteListed()
}

// Verdict is what becomes of a tool call, or of a stop.
type Verdict string

// The verdicts. Pass leaves it to the client.
const (
	Pass  Verdict = ""
	Allow Verdict = "allow" // run the tool with no prompt
	Deny  Verdict = "deny"  // do not run the tool
	GoOn  Verdict = "go on" // do not stop
)

// Decision is the policy's answer to an event. The zero value says nothing.
type Decision struct {
	Verdict Verdict
	// Text is for the model: the reason for Deny and GoOn, and otherwise context.
	Text string
	// Notice is one line for the user.
	Notice string
	// EndTurn comes with Deny. Text says to stop too, for the clients that cannot end a turn.
	EndTurn bool
	// Stalled means that the writer rests though it has work that it could go on with.
	Stalled bool
	// AwaitsPlan comes with Pass: the prompt is for a plan that the user decides on in the workspace.
	AwaitsPlan bool
	// Plan comes with the Allow that approves one. It is the approved text.
	Plan string
}
