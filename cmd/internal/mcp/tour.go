package mcp

import (
	"context"

	"git-ws/review/place"
	"git-ws/review/prompt"
	"git-ws/review/writers"
)

type tourCall struct {
	label, revspec text
	note           []string
	stops          []stop
}

func (c *tourCall) arguments() object {
	return object{
		{"label", expected, &c.label, ""},
		{"note", optional, texts(&c.note), ""},
		{"stops", expected, list[stop]{&c.stops, func(s *stop) value { return s.arguments() }}, ""},
		{"revspec", optional, &c.revspec, ""},
	}
}

func (c *tourCall) run(_ context.Context, a *agent) (string, error) {
	tour := writers.Tour{Label: string(c.label), Note: c.note, Revspec: string(c.revspec)}
	for _, s := range c.stops {
		at := place.Request{File: string(s.file), Line: int(s.line), EndLine: int(s.endLine)}
		tour.Stops = append(tour.Stops, writers.TourStop{Label: string(s.label), Risk: string(s.risk), At: at})
	}
	return a.write(func(writer *writers.Writer) (writers.Reply, error) { return writer.SetTour(tour) })
}

type stop struct {
	label, file, risk text
	line, endLine     number
}

func (s *stop) arguments() object {
	return object{
		{"label", expected, &s.label, ""},
		{"file", required, &s.file, ""},
		{"line", optional, &s.line, ""},
		{"end_line", optional, &s.endLine, ""},
		{"risk", optional, &s.risk, prompt.RiskHelp},
	}
}
