package review

import (
	"slices"
	"strconv"
	"strings"

	"git-ws/org"
)

// Priority is the A of [#A], or "" when a question has the default.
type Priority string

const defaultPriorities = "A C B"

// Priorities is the range that a workspace's #+PRIORITIES line sets.
type Priorities struct {
	Highest, Lowest, Default Priority
}

// Priority is the one that the question was given.
func (h Heading) Priority() Priority { return Priority(h.node.Priority()) }

func (p Priority) upper() Priority { return Priority(strings.ToUpper(string(p))) }

// setPriority takes one of the workspace's range in either case, or none.
func (h Heading) setPriority(priority Priority) error {
	if priorities := h.Priorities(); priority != "" && !slices.Contains(priorities.All(), priority.upper()) {
		return refuse(BadInput, "%s is not a priority here. Use %s to %s, or none.", shortQuote(string(priority)), priorities.Highest, priorities.Lowest)
	}
	h.node.SetPriority(string(priority.upper()))
	return nil
}

// Priorities returns the workspace's range. As in Org, a line that does not
// give three priorities sets nothing.
func (ws *Workspace) Priorities() Priorities {
	line, _ := ws.doc.Keyword(keyPriorities)
	words := strings.Fields(line)
	if len(words) < 3 || slices.ContainsFunc(words[:3], func(word string) bool { return !org.IsPriority(word) }) {
		words = strings.Fields(defaultPriorities)
	}
	return Priorities{Highest: Priority(words[0]), Lowest: Priority(words[1]), Default: Priority(words[2])}
}

// Priorities returns the range of the heading's workspace.
func (h Heading) Priorities() Priorities { return h.ws.Priorities() }

// All returns the range from highest to lowest.
func (p Priorities) All() []Priority {
	_, notNumeric := strconv.Atoi(string(p.Highest))
	var all []Priority
	for rank := p.rank(p.Highest); rank <= p.rank(p.Lowest); rank++ {
		if notNumeric != nil {
			all = append(all, Priority(rune(rank)))
		} else {
			all = append(all, Priority(strconv.Itoa(rank)))
		}
	}
	return all
}

// rank orders priorities: the lower it is, the sooner.
func (p Priorities) rank(priority Priority) int {
	if priority == "" {
		priority = p.Default
	}
	if number, err := strconv.Atoi(string(priority)); err == nil {
		return number
	}
	return int(strings.ToUpper(string(priority))[0])
}
