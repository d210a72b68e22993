package review

import "strings"

// State says whose move a question is. It is the question's Org keyword.
type State string

// The states of a question. Other headings have none.
const (
	NoState State = ""
	Todo    State = "TODO"
	Working State = "WORKING"
	Refine  State = "REFINE"
	Closing State = "CLOSING"
	Done    State = "DONE"
	Maybe   State = "MAYBE"
)

// The pseudo-states say what kind of heading it is, for one that is not a question. They are never stored.
const (
	Noted     State = "NOTE"   // an open note
	Unsent    State = "UNSENT" // a subject that is held back
	Approving State = "APPROVAL"
	Touring   State = "TOUR"
	// Other is a kind that this release does not know. It is kept and shown to the user, and no writer is given it.
	Other State = "OTHER"
)

// PseudoStates returns the states of the headings that are not questions, with [NoState] for a fact.
func PseudoStates() []State { return []State{NoState, Noted, Unsent, Approving, Touring, Other} }

// Turn says who is to move.
type Turn int

// Who can be to move.
const (
	NobodysTurn Turn = iota
	WritersTurn
	UsersTurn
)

type stateRow struct {
	state State
	turn  Turn
	label string // what a person reads
	word  string // what a writer reads
}

var stateTable = [...]stateRow{
	{Todo, WritersTurn, "Queued", "yours"},
	{Working, WritersTurn, "Working", "held"},
	{Refine, UsersTurn, "Asked", "asked"},
	{Closing, UsersTurn, "Finished", "finished"},
	{Done, NobodysTurn, "Settled", "settled"},
	{Maybe, NobodysTurn, "Later", "later"},
}

// LabelWidth is the length of the longest [State.Label].
const LabelWidth = len("Finished")

// stateDeclaration tells Org editors the states, in the order that they cycle through.
const stateDeclaration = "TODO REFINE WORKING CLOSING MAYBE | DONE"

// States returns every state.
func States() []State {
	states := make([]State, len(stateTable))
	for i, row := range stateTable {
		states[i] = row.state
	}
	return states
}

func keywords() []string {
	words := make([]string, len(stateTable))
	for i, row := range stateTable {
		words[i] = string(row.state)
	}
	return words
}

// ParseState reads a state's label, its keyword or the writer's word for it, in any case.
func ParseState(text string) (State, error) {
	var labels []string
	for _, row := range stateTable {
		if strings.EqualFold(text, row.label) || strings.EqualFold(text, string(row.state)) || strings.EqualFold(text, row.word) {
			return row.state, nil
		}
		labels = append(labels, row.label)
	}
	return NoState, refuse(BadInput, "%s is not a state. Use one of %s.", shortQuote(text), strings.Join(labels, ", "))
}

// Turn says whose move a question in this state is.
func (s State) Turn() Turn { return s.row().turn }

// Label is the state's name wherever a person reads it. Without a state it is "Fact".
func (s State) Label() string { return s.row().label }

// Word is the writer's word for the state.
func (s State) Word() string { return s.row().word }

func (s State) row() stateRow {
	for _, row := range stateTable {
		if row.state == s {
			return row
		}
	}
	switch s {
	case Other:
		return stateRow{label: "Other", word: "other"}
	case Touring:
		return stateRow{label: "Tour"}
	case Noted:
		return stateRow{label: "Note"}
	case Unsent:
		return stateRow{label: "Unsent"}
	case Approving:
		return stateRow{label: "Approval"}
	default:
		return stateRow{label: "Fact"}
	}
}
