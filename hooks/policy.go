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
		s.rest()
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
	if len(s.Work()) > 0 && !event.losesWords() {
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
	return s.interject(event, Decision{})
}

// interject adds what cannot wait for the end of the turn. A lost question is
// left to the gate, which can also stop the call.
func (s Situation) interject(event Event, decision Decision) (_ Decision, err error) {
	if news, _ := s.News(); !news.Lost && !event.losesWords() {
		decision.Text, err = s.Urgent()
	}
	return decision, err
}

// stop sends a writer on while it has work and gets somewhere with it.
func (s Situation) stop(event Event) (Decision, error) {
	turn, unheard := s.Record.Turn, s.HasUnheard()
	news, _ := s.News()
	turn.Fruitless++
	if turn.Progress || unheard || news.Lost {
		turn.Fruitless = 0
	}
	stuck := turn.SentOn && turn.Fruitless >= max(1, s.Traits.Patience)
	if len(s.Work()) == 0 || !unheard && !s.CanGoOn() || stuck {
		s.rest()
		return Decision{Notice: s.RestingNotice(), Stalled: s.CanGoOn()}, nil
	}
	text, err := s.SendOn(!turn.Chat && prompt.IsProse(event.Prose))
	s.Record.EndTurn()
	s.Record.Turn.SentOn, s.Record.Turn.Fruitless = true, turn.Fruitless
	return Decision{Verdict: GoOn, Text: text}, err
}

// rest ends the turn, so that only the user's next act starts another.
func (s Situation) rest() {
	s.Record.EndTurn()
	s.NoteListed()
}
