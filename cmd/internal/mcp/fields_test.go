package mcp_test

import (
	"testing"

	"git-ws/review/prompt"
)

func TestAWriterIsToldOfFieldsAndPassesThem(t *testing.T) {
	u, w := start(t)
	question := func(fields any) args { return args{"label": "Is it?", "note": "why :: it matters", "fields": fields} }
	wantNoText(t, w.do(prompt.ListTool, nil).Text, "ields")
	w.refused(prompt.QuestionTool, question([]string{"severity=nit"}), "the workspace has no fields")

	u.ws("field", "add", "severity", "select(major, nit)", "--default", "major")
	u.ws("field", "add", "points", "number")
	u.ws("field", "add", "tested", "checkbox")
	w.do(prompt.ListTool, nil, "- severity select(major, nit) = major\n  - points number")
	w.refused(prompt.QuestionTool, question([]string{"severity=huge", "size=1"}), "Its options are major, nit", "The fields are severity, points, tested")
	w.refused(prompt.QuestionTool, question([]string{"nit"}), "is not NAME=VALUE")
	w.refused(prompt.QuestionTool, question(args{"points": []int{1}}), "fields.points must be")

	listed := w.add(prompt.QuestionTool, args{"questions": []args{question([]string{"Severity=NIT"})}})
	fact := w.add(prompt.FactTool, args{"label": "It is", "fields": args{"points": 2.5, "tested": true, "severity": nil}})
	u.wantIDs([]string{"--where", "severity=nit"}, listed)
	u.wantIDs([]string{"--where", "points>2", "--where", "tested=yes"}, fact)
	w.do(prompt.ListTool, args{"all": true}, "  - fields :: severity=nit", "It is\n  - fields :: points=2.5; tested=yes")
}
