package web

import (
	"html/template"
	"slices"

	"git-ws/review/writers"
)

// outputLines is how many lines of the writers' output a page keeps.
const outputLines = 1000

// outputTail is the end of the output log, as one page has it.
type outputTail struct {
	offset writers.OutputOffset
	lines  []writers.Output
	// dropped counts the lines before those, so that each keeps its number.
	dropped int
}

type outputUpdate struct {
	// Lines has those that are new, or have got an outcome. The page keeps the last Keep.
	Lines template.HTML `json:"lines"`
	Keep  int           `json:"keep"`
}

// outputLine is a line, with a title if it is the first of its writer on its question.
type outputLine struct {
	writers.Output
	Number   int
	HasTitle bool
	Question string
}

// catchUpOutput returns what the page lacks of the log, or nil.
func (v *visit) catchUpOutput(tail *outputTail) (*outputUpdate, error) {
	entries, offset, err := writers.ReadOutput(v.ws, tail.offset)
	if err != nil || len(entries) == 0 {
		return nil, err
	}
	had, lines := tail.lines, writers.FoldOutput(slices.Clone(tail.lines), entries)
	first, index := max(len(lines)-outputLines, 0), v.snapshot.Index()
	var changed []outputLine
	for i := first; i < len(lines); i++ {
		if i < len(had) && had[i].Outcome == lines[i].Outcome {
			continue
		}
		line := outputLine{Output: lines[i], Number: tail.dropped + i, HasTitle: i == first || !lines[i].Continues(lines[i-1])}
		if question, found := index[line.Held]; found {
			line.Question = question.Title()
		}
		changed = append(changed, line)
	}
	html, err := v.part("output", changed)
	if err != nil {
		return nil, err
	}
	*tail = outputTail{offset: offset, lines: lines[first:], dropped: tail.dropped + first}
	return &outputUpdate{Lines: html, Keep: outputLines}, nil
}
