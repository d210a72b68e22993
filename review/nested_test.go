package review_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"git-ws/org/orgtest"
	"git-ws/review"
	"git-ws/review/reviewtest"
)

// shown is what the screens have to show: a row for each heading, with its entries and the titles that it links.
func shown(ws *review.Workspace) (rows []string) {
	for _, heading := range ws.Headings() {
		row := strings.TrimSpace(string(heading.State()) + " " + said(heading))
		for _, entry := range heading.Entries() {
			row += " | " + said(entry)
		}
		for _, link := range heading.Body().Links {
			target, _ := ws.Get(link.ID)
			row += " -> " + target.Title()
		}
		rows = append(rows, strings.ReplaceAll(row, "\nwhy :: it matters", ""))
	}
	return rows
}

func TestWhateverIsTypedUnderAQuestionIsShown(t *testing.T) {
	for typed, want := range map[string][]string{
		"** yes, but only on Fridays\n":              {"TODO Lock it? | yes, but only on Fridays"},
		"**** yes\n     soon\n":                      {"TODO Lock it? | yes\nsoon"},
		"** yes\n*** soon\n** me: please\n*** now\n": {"TODO Lock it? | yes | soon | please | now"},
		"- yes\n- soon\n":                            {"TODO Lock it? | - yes\n- soon"},
		"** TODO Add a test\n*** of the lock\n":      {"REFINE Lock it?", "TODO Add a test | of the lock -> Lock it?"},
		"** yes\n*** MAYBE Log it\n** soon\n":        {"TODO Lock it? | yes | soon", "MAYBE Log it -> Lock it?"},
		"* Plan\n** TODO One\n** in any order\n":     {"REFINE Lock it?", "TODO Plan | in any order", "TODO One -> Plan"},
	} {
		t.Run(typed, func(t *testing.T) {
			s := fresh(t)
			s.Ask("Lock it?")
			b := load(t, s)
			b.save(typed)
			equal(t, shown(s.Workspace), want)
			once := s.Text()
			equal(t, b.save(typed).ForWriter, nil)
			equal(t, s.Text(), once)
		})
	}
}

func TestTextInOddPlacesIsShown(t *testing.T) {
	for name, test := range map[string]struct{ typing, want []string }{
		"in the drawer":       {[]string{"  :END:\n", "yes\n  :END:\n"}, []string{"TODO Lock it? | yes", "It is slow"}},
		"like a date":         {[]string{"it?\n", "it?\nDEADLINE: Friday\n"}, []string{"TODO Lock it? | DEADLINE: Friday", "It is slow"}},
		"above the headings":  {[]string{"\n* REF", "# a comment\nAdd a test\nsoon\n\n* REF"}, []string{"TODO Add a test\nsoon", "REFINE Lock it?", "It is slow"}},
		"nested in nothing":   {[]string{"* REF", "** Add a test\n* REF"}, []string{"TODO Add a test", "REFINE Lock it?", "It is slow"}},
		"above the drawer":    {[]string{"it?\n", "it?\n** yes\n"}, []string{"TODO Lock it? | yes", "It is slow"}},
		"above the body":      {[]string{whyLine, "** yes\nsoon\n" + whyLine}, []string{"TODO Lock it? | yes\nsoon", "It is slow"}},
		"splitting a heading": {[]string{"it?\n", "it?\n* Add a test\n"}, []string{"REFINE Lock it?", "TODO Add a test", "It is slow"}},
		"demoted":             {[]string{"* It is", "** It is"}, []string{"REFINE Lock it?", "It is slow"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := fresh(t)
			s.Ask("Lock it?")
			s.Tell("It is slow", "")
			s.Do(ada, editing(t, s, test.typing...))
			equal(t, shown(s.Workspace), test.want)
			equal(t, said(s.Heading("id000001")), "Lock it?\nwhy :: it matters")
		})
	}
}

func TestAHeadingTypedUnderAFactIsASubject(t *testing.T) {
	s := fresh(t)
	was := s.Heading(s.Tell("It is slow", "")).Org()
	s.Do(ada, appending(s, "** [#A] how slow?\n*** TODO Measure it\n"))
	equal(t, shown(s.Workspace), []string{"It is slow", "TODO Measure it -> It is slow", "TODO how slow? -> It is slow"})
	equal(t, s.Headings()[0].Org(), was)
	equal(t, s.Headings()[2].Priority(), "A")
}

func TestANestedHeadingThatWasStoredIsNoAnswerUntilItIsChanged(t *testing.T) {
	s := fresh(t)
	s.Ask("Lock it?")
	stored, err := review.Parse(s.Text()+"** a note\n*** TODO deeper\n", "")
	equal(t, err, nil)
	s.Workspace = stored
	s.Do(ada, editing(t, s, "REFINE Lock", "REFINE [#A] Lock"))
	equal(t, shown(s.Workspace), []string{"REFINE Lock it?"})
	contains(t, s.Text(), "** a note\n*** TODO deeper\n")
	s.Do(ada, appending(s, "soon\n"))
	equal(t, shown(s.Workspace), []string{"REFINE Lock it?", "TODO deeper\nsoon -> Lock it?"})
}

func TestAnImportedOutlineIsShownAndItsTasksAreWork(t *testing.T) {
	const outline = `-*- mode: org -*-
#+TODO: TODO NEXT(n) | DONE CANCELLED
Plans for spring

* Backend
** TODO Add a limit
   - [[file:a.go::3]]
*** per address
*** DONE Measure it
** Storage
   It is full.
*** NEXT Buy disks
* CANCELLED Rewrite it
`
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(outline)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, text := range []string{outline, strings.ReplaceAll(outline, "\n", "\r\n"), strings.ReplaceAll(outline, "\n", "\r"), string(wide), strings.ReplaceAll(outline, "** TODO ", "**\u00a0TODO\u00a0")} {
		s := reviewtest.New(t, text)
		equal(t, shown(s.Workspace), []string{
			"Plans for spring",
			"Backend -> Add a limit -> Storage",
			"TODO Add a limit | per address -> Backend -> Measure it",
			"DONE Measure it -> Add a limit",
			"Storage\nIt is full. -> Backend -> NEXT Buy disks",
			"TODO NEXT Buy disks -> Storage",
			"DONE CANCELLED Rewrite it",
		})
		task := s.Headings()[2]
		equal(t, task.Body().Places, []review.Place{{Path: "a.go", Line: 3}})
		s.Step(task.ID(), review.Work)
		equal(t, reviewtest.New(t, s.Text()).Text(), s.Text())
	}
}

func TestEveryTypedLineIsShownOnce(t *testing.T) {
	openings := []string{"", "  ", "- ", "1. ", "* ", "** ", "*** ", "** me: ", "** TODO ", "**** DONE ", "* MAYBE "}
	orgtest.Check(t, func(t *rapid.T) {
		s := fresh(t)
		s.Tell("It is slow", s.In(review.Closing))
		lines, words := strings.SplitAfter(s.Text(), "\n"), rapid.IntRange(1, 5).Draw(t, "words")
		for i := range words {
			lines[rapid.IntRange(5, len(lines)-2).Draw(t, "line")] += fmt.Sprintf("%sword%d.\n", rapid.SampledFrom(openings).Draw(t, "opening"), i)
		}
		saved := strings.Join(lines, "")
		workspaces := []*review.Workspace{reviewtest.New(t, saved).Workspace}
		if _, refusal := s.Try(ada, review.Edit{Base: s.Workspace, Saved: saved}); refusal == nil { // A heading may cut a drawer in two.
			workspaces = append(workspaces, s.Workspace)
		}
		for _, ws := range workspaces {
			var all string
			for _, heading := range ws.Index() {
				all += said(heading) + "\n"
			}
			for i := range words {
				if strings.Count(all, fmt.Sprintf("word%d.", i)) != 1 {
					t.Fatalf("word %d is not shown once:\n%s\nbecame\n%s", i, saved, ws.Bytes())
				}
			}
		}
	})
}

func TestTheOriginalOfACopiedHeadingKeepsItsID(t *testing.T) {
	s := fresh(t)
	id := s.Ask("Lock it?")
	s.Answer(id, "yes")
	original, answer := s.Heading(id).Org(), s.Heading(id).Answers()[0]
	changed := func(text, old, replacement string) string { return strings.Replace(text, old, replacement, 1) }
	copied := changed(original, "Lock it?", "Log it?")
	for name, test := range map[string]struct {
		saved string
		want  []string
	}{
		"above":               {copied + original, []string{"yes"}},
		"below":               {original + copied, []string{"yes"}},
		"with the same title": {changed(original, "it matters", "it is new") + original, []string{"yes"}},
		"and answered":        {copied + original + "soon\n", []string{"yes", "soon"}},
		"only its answer":     {changed(original, answer.Org(), changed(answer.Org(), "yes", "no")+answer.Org()), []string{"no", "yes"}},
		"its answer, away":    {"* Log it\n" + answer.Org() + original, []string{"yes"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := s.Clone(100)
			s.Do(ada, editing(t, s, original, test.saved))
			equal(t, said(s.Heading(id)), "Lock it?\nwhy :: it matters")
			equal(t, dialogue(s.Heading(id)), test.want)
			equal(t, []any{s.Heading(answer.ID()).Org(), s.Heading(answer.ID()).Top().ID()}, []any{answer.Org(), id})
		})
	}
	refusal := s.Refuse(ada, editing(t, s, original, copied+changed(original, "Lock it?", "Lock it now?")), review.BadInput)
	contains(t, refusal.Message, `"Log it?" and "Lock it now?"`, "Remove the :ID: line")
}
