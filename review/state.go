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
	word  string
}

var stateTable = [...]stateRow{
	{Todo, WritersTurn, "yours"},
	{Working, WritersTurn, "held"},
	{Refine, UsersTurn, "asked"},
	{Closing, UsersTurn, "finished"},
	{Done, NobodysTurn, "settled"},
	{Maybe, NobodysTurn, "later"},
}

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

// ParseState reads a state's keyword or the writer's word for it, in any case.
func ParseState(text string) (State, error) {
	for _, row := range stateTable {
		if strings.EqualFold(text, string(row.state)) || strings.EqualFold(text, row.word) {
			return row.state, nil
		}
	}
	return NoState, refuse(BadInput, "%s is not a state. Use one of %s.", excerpted(text), strings.Join(keywords(), ", "))
}

// Turn says whose move a question in this state is.
func (s State) Turn() Turn { return s.row().turn }

// Word is the writer's word for the state.
func (s State) Word() string { return s.row().word }

func (s State) row() stateRow {
	for _, row := range stateTable {
		if row.state == s {
			return row
		}
	}
	return stateRow{}
}
