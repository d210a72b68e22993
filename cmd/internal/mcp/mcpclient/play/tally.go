package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"git-ws/cmd/internal/mcp/mcpclient"
)

// cost is what some calls came to. Sent and received are characters of compact arguments and of replies.
type cost struct{ calls, sent, received, refused, askedIfSure int }

// tally has the cost of each tool.
type tally map[string]cost

func (t *tally) add(tool string, sent int, result mcpclient.Result) {
	one := cost{calls: 1, sent: sent, received: utf8.RuneCountInString(result.Text)}
	if result.IsError && strings.HasPrefix(result.Text, "Not closed yet") { // Every close is, so that is no fault.
		one.askedIfSure = 1
	} else if result.IsError {
		one.refused = 1
	}
	if *t == nil {
		*t = tally{}
	}
	(*t)[tool] = (*t)[tool].plus(one)
}

func (c cost) plus(d cost) cost {
	return cost{c.calls + d.calls, c.sent + d.sent, c.received + d.received, c.refused + d.refused, c.askedIfSure + d.askedIfSure}
}

func (t *tally) String() string {
	const format = "%-26v %6v %8v %9v %9v %8v %14v"
	rows := []string{fmt.Sprintf(format, "tool", "calls", "sent", "received", "both ways", "refused", "asked if sure")}
	add := func(name string, c cost) {
		rows = append(rows, fmt.Sprintf(format, name, c.calls, c.sent, c.received, c.sent+c.received, c.refused, c.askedIfSure))
	}
	var total cost
	for _, tool := range slices.Sorted(maps.Keys(*t)) {
		add(tool, (*t)[tool])
		total = total.plus((*t)[tool])
	}
	add("total", total)
	return strings.Join(rows, "\n")
}
