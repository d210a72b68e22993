package review_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"git-ws/review"
	"git-ws/review/reviewtest"
)

// fieldNow is late on the 4th in UTC, and the 5th where the user is.
var fieldNow = time.Date(2027, 3, 5, 0, 30, 0, 0, time.FixedZone("", 2*60*60))

const declaredFields = `#+FIELD: severity select(blocker, major, nit) = major
#+FIELD: due date
#+FIELD: points number
`

func set(id review.ID, name review.FieldName, value string) review.SetFields {
	return review.SetFields{ID: id, Values: review.TypedValues{name: value}}
}

func wantDeclared(t rapid.TB, ws *review.Workspace, want ...string) {
	t.Helper()
	var got []string
	for _, field := range ws.Fields() {
		got = append(got, field.String())
	}
	if !slices.Equal(got, want) || len(ws.BrokenFields()) > 0 {
		t.Fatalf("the fields are %q, not %q; broken are %q", got, want, ws.BrokenFields())
	}
}

func wantValues(t rapid.TB, heading review.Heading, want string) {
	t.Helper()
	var got []string
	for _, value := range heading.Values() {
		got = append(got, value.String())
	}
	if strings.Join(got, " ") != want {
		t.Fatalf("the values are %q, not %q", got, want)
	}
}

// typedValues has, for each type, what is typed and what comes of it: a value, or after ! some words of the refusal.
var typedValues = map[string]map[string]string{
	"text": {" Ada  B ": "Ada  B", " ": "", "a\nb": "!one line", "\xff": "!UTF-8", strings.Repeat("é", 201): "!cut 1"},
	"number": {
		"+007.50": "7.5", "-.5": "-0.5", "−3": "-3", "-0.0": "0", "12345678901234567890.1": "12345678901234567890.1",
		"1,000": "!1200", "NaN": "!a number", "0x1": "!a number", "--1": "!a number", ".": "!a number", "1.2.3": "!a number",
	},
	"checkbox":                 {"Yes": "yes", "[X]": "yes", "TRUE": "yes", "[ ]": "no", "off": "no", "maybe": "!yes or no"},
	"select(Needs work, café)": {"NEEDS\u00a0 work": "Needs work", "CAFE\u0301": "café", "needs": "!Needs work, café"},
	"date": {
		"2027-1-2": "2027-01-02", "2027/01/02 9:05": "2027-01-02 09:05", "2027-01-02T09:05:59": "2027-01-02 09:05",
		"<2027-01-02 Sat>": "2027-01-02", "[2027-01-02 sam. 14:00]": "2027-01-02 14:00", "2027-01-02  Saturday": "2027-01-02",
		"Today": "2027-03-05", "now": "2027-03-05 00:30", "tomorrow": "2027-03-06", "2027-01-02T23:00:00Z": "2027-01-03 01:00",
		"2 jan 2027": "2027-01-02", "January 2, 2027": "2027-01-02", "25.12.2027": "2027-12-25", "12/25/2027": "2027-12-25",
		"3/3/2027": "2027-03-03", "2028-02-29": "2028-02-29",
		"1/2/2027": "!ambiguous: either number could be the month. Write 2027-01-02 or 2027-02-01", "01-02-03": "!ambiguous",
		"2027-02-29": "!February 2027 has the days 1 to 28", "2027-13-01": "!no real day", "31/2/2027": "!no real day",
		"2027-01-02 24:00": "!no real time", "2027-01-02 noon": "!Write it as", "2027-01-02 3:00 pm": "!Write it as",
		"<2027-01-02 Sat +1w>": "!Write it as", "[]": "!Write it as",
	},
}

func TestValuesAsPeopleTypeThem(t *testing.T) {
	for shape, cases := range typedValues {
		field, err := review.NewField("x", shape, "", fieldNow)
		if err != nil {
			t.Fatal(err)
		}
		for typed, want := range cases {
			got, err := field.Parse(typed, fieldNow)
			if fault, refused := strings.CutPrefix(want, "!"); refused != (err != nil) || refused && !strings.Contains(err.Error(), fault) || !refused && got != want {
				t.Errorf("%q as %s gives %q, %v; want %q", typed, shape, got, err, want)
			}
		}
	}
}

// FuzzFieldValue wants a value that is accepted to read back from the file, and to be JSON.
func FuzzFieldValue(f *testing.F) {
	for _, cases := range typedValues {
		for typed := range cases {
			f.Add(typed)
		}
	}
	f.Fuzz(func(t *testing.T, typed string) {
		for shape := range typedValues {
			s := reviewtest.New(t, "#+FIELD: x "+shape+"\n* TODO A\n")
			field, id := s.Fields()[0], s.Headings()[0].ID()
			want, err := field.Parse(typed, s.Now)
			if err != nil {
				s.Refuse(ada, set(id, "x", typed), review.BadInput)
				continue
			}
			s.Do(ada, set(id, "x", typed))
			if got := s.Heading(id).Value(field); got.Text != want || got.Unfit || !json.Valid(got.JSON()) {
				t.Errorf("%q as %s reads back as %+v, not %q", typed, shape, got, want)
			}
		}
	})
}

var typedDeclarations = map[string]string{
	"Size:Select ( S ,m,  X  L, ) --default x l": "size select(S, m, X L) = X L",
	"due date=2027-1-2":                          "due date = 2027-01-02",
	"größe = TEXT default a = (b)":               "größe text = a = (b)",
	"size":                                       "!a name and a type", "size int": "!not a type", "size text(a)": "!not a type", "size text a": "!put = before",
	"size select": "!select(a, b, c)", "size select(a, b": "!select(a, b, c)", "size select()": "!select(a, b, c)",
	"size select(a,,b)": "!empty", "size select(a, A)": "!already", "size select(a) = b": "!default does not fit",
	"1st text": "!Start with a letter", "a+ text": "!Start with a letter", "ſı text": "!Start with a letter",
	"id text": "!in git-ws", "Held_By text": "!in git-ws", "ws_kind text": "!in git-ws", "read_x text": "!in git-ws", "state text": "!in git-ws",
	"priority number": "!in Org", "deadline date": "!in Org", "end text": "!in Org", "header-args text": "!in Org", "a_all text": "!_all",
}

func TestDeclarationsAsPeopleTypeThem(t *testing.T) {
	for typed, want := range typedDeclarations {
		got, err := review.ParseField(typed, fieldNow)
		if fault, refused := strings.CutPrefix(want, "!"); refused != (err != nil) || refused && !strings.Contains(err.Error(), fault) || !refused && got.String() != want {
			t.Errorf("%q gives %q, %v; want %q", typed, got, err, want)
		}
	}
}

// FuzzFieldDeclaration wants a field that is accepted to read back from the file, and to hold a value.
func FuzzFieldDeclaration(f *testing.F) {
	for typed := range typedDeclarations {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		field, err := review.ParseField(typed, fieldNow)
		if err != nil {
			return
		}
		s := fresh(t)
		id := s.Raise("A")
		s.Do(ada, review.AddField{Name: field.Name, Type: field.Shape(), Default: field.Default})
		wantDeclared(t, s.Workspace, field.String())
		for _, choice := range field.Choices() {
			s.Do(ada, set(id, field.Name, choice))
			wantValues(t, s.Heading(id), string(field.Name)+"="+choice)
		}
	})
}

func TestNumbersCompareByValue(t *testing.T) {
	numbers := []string{"-100", "-9.5", "-9", "-0.5", "0", "0.05", "0.5", "9", "9.5", "10"}
	for i, a := range numbers {
		for j, b := range numbers {
			if got := (review.Field{Type: review.NumberField}).Compare(a, b); got != min(max(i-j, -1), 1) {
				t.Errorf("%s against %s gives %d", a, b, got)
			}
		}
	}
}

func TestAWriterSetsOnlyItsOwnFields(t *testing.T) {
	s := reviewtest.New(t, declaredFields)
	with := func(label string, values review.TypedValues) review.Wording {
		wording := reviewtest.Words(label)
		wording.Fields = values
		return wording
	}
	id := s.Do(reviewtest.Claude, review.Ask{Wording: with("Is it?", review.TypedValues{"Severity": "NIT"})}).ID
	s.Do(ada, set(id, "points", "3"))
	s.Do(reviewtest.Claude, review.Ask{ID: id, Wording: with("Is it so?", review.TypedValues{"due": "today"})})
	wantValues(t, s.Heading(id), "severity=nit due=2027-03-04 points=3")

	refusal := s.Refuse(reviewtest.Claude, review.Ask{Wording: with("No mark", review.TypedValues{"size": "1", "points": "x"})}, review.BadWording)
	if len(refusal.Details) != 3 {
		t.Errorf("the faults are %q", refusal.Details)
	}
	s.Refuse(reviewtest.Codex, review.Ask{ID: id, Wording: with("Is it?", review.TypedValues{"points": "4"})}, review.BadWording)
	s.Refuse(reviewtest.Codex, review.Tell{ID: s.Tell("It is", ""), Wording: with("It is", review.TypedValues{"points": "4"})}, review.BadWording)
	s.Refuse(reviewtest.Claude, review.Ask{ID: s.Raise("Do it"), Wording: with("Now?", review.TypedValues{"points": "4"})}, review.BadWording)
	s.Refuse(reviewtest.Claude, set(id, "points", "4"), review.UsersMove)
	s.Refuse(reviewtest.Claude, review.AddField{Name: "size", Type: "text"}, review.UsersMove)
}

func TestEditChecksFields(t *testing.T) {
	s := reviewtest.New(t, declaredFields+"#+FIELD: was broken\n* TODO Pulled\n:PROPERTIES:\n:points: many\n:END:\n")
	id := s.Raise("Mine")
	s.Do(ada, set(id, "severity", "nit"))
	edit := func(old, typed string) review.Edit {
		return review.Edit{Base: s.Workspace, Saved: strings.Replace(s.Text(), old, typed, 1)}
	}
	for _, c := range [][3]string{
		{":severity: nit", ":SEVERITY: huge", `Under "Mine": severity has no option "huge"`},
		{":severity: nit", ":severity: nit\n:Severity: major", "more than one line"},
		{":severity: nit", ":due: 1/2/2027", "ambiguous"},
		{":points: many", ":points: more", "takes a number"},
		{"major, nit)", "major, nit", "select(a, b, c)"},
		{"major, nit)", "major)", `no option "nit"`},
		{"due date", "due date\n#+field: Due text", "already"},
		{"due date", "id date", "in git-ws"},
		{"#+FIELD: severity select(blocker, major, nit) = major\n", "", "in use on 1 heading"},
		{"major nit", "major nit huge", "its #+FIELD: line"},
	} {
		if refusal := s.Refuse(ada, edit(c[0], c[1]), review.BadInput); !strings.Contains(refusal.Error(), c[2]) {
			t.Errorf("%q gives %v, not %q", c[1], &refusal, c[2])
		}
	}
	s.Do(ada, edit("major, nit)", "major,nit,Needs work)"))
	s.Do(ada, edit(":severity: nit", ":SEVERITY:   needs WORK\n:due: today\n:colour: red"))
	wantValues(t, s.Heading(id), "severity=Needs work due=2027-03-04")
	wantValues(t, s.Headings()[0], "severity=major points=many (does not fit)")
	for _, want := range []string{`severity_ALL blocker major nit "Needs work"`, ":due: [2027-03-04 Thu]", ":colour: red", "was broken"} {
		if !strings.Contains(s.Text(), want) {
			t.Errorf("%q is not in:\n%s", want, s.Text())
		}
	}
}

func TestBothSidesChangeAField(t *testing.T) {
	base := reviewtest.New(t, declaredFields)
	id := base.Raise("A")
	early, late := base.Clone(100), base.Clone(200)
	late.Now = late.Now.Add(time.Minute)
	early.Do(ada, review.AddOption{Field: "severity", Option: "huge"})
	early.Do(ada, review.AddField{Name: "size", Type: "text"})
	early.Do(ada, review.SetFields{ID: id, Values: review.TypedValues{"severity": "nit", "points": "1", "due": "2027-1-2"}})
	late.Do(ada, review.AddOption{Field: "severity", Option: "tiny"})
	late.Do(ada, review.RemoveOption{Field: "severity", Option: "nit"})
	late.Do(ada, review.AddField{Name: "size", Type: "number"})
	late.Do(ada, set(id, "points", "2"))
	merged := review.Merge(base.Workspace, early.Fork(), late.Fork())
	wantDeclared(t, merged.Workspace, "severity select(blocker, major, huge, tiny) = major", "due date", "points number", "size number")
	wantValues(t, merged.Headings()[0], "severity=nit (does not fit) due=2027-01-02 points=2")
}

func TestDeclarationsMergeAlikeFromEitherSide(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base := reviewtest.New(t, "#+FIELD: a select(x, y)\n")
		sides := []*reviewtest.Scene{base.Clone(100), base.Clone(200)}
		pick := func(from ...string) string { return rapid.SampledFrom(from).Draw(t, "word") }
		for range rapid.IntRange(0, 12).Draw(t, "acts") {
			side, name := rapid.SampledFrom(sides).Draw(t, "side"), review.FieldName(pick("a", "a", "b"))
			side.Now = side.Now.Add(time.Duration(rapid.IntRange(0, 1).Draw(t, "wait")) * time.Second)
			_, _ = side.Try(ada, rapid.SampledFrom([]review.Act{
				review.AddField{Name: name, Type: pick("text", "select(x, y)", "select(Y, z)", "checkbox"), Default: pick("", "x", "y")},
				review.RemoveField{Name: name},
				review.AddOption{Field: name, Option: pick("x", "X", "z", "w")},
				review.RemoveOption{Field: name, Option: pick("x", "y", "z")},
			}).Draw(t, "act"))
		}
		merged := review.Merge(base.Workspace, sides[0].Fork(), sides[1].Fork())
		text := string(merged.Bytes())
		if other := string(review.Merge(base.Workspace, sides[1].Fork(), sides[0].Fork()).Bytes()); other != text || len(merged.BrokenFields()) > 0 {
			t.Fatalf("the merges are\n%s\nand\n%s", text, other)
		}
		withChoices := slices.DeleteFunc(slices.Clone(merged.Fields()), func(field review.Field) bool { return len(field.Choices()) == 0 })
		if reviewtest.New(t, text).Text() != text || strings.Count(text, "_ALL") != len(withChoices) {
			t.Fatalf("the choices do not follow the declarations:\n%s", text)
		}
	})
}

func TestPulledFieldsWaitToBeAccepted(t *testing.T) {
	s := reviewtest.New(t, declaredFields)
	id := s.In(review.Working)
	theirs := s.Clone(100)
	theirs.Do(reviewtest.Bo, review.AddOption{Field: "severity", Option: "theirs"})
	theirs.Do(reviewtest.Bo, review.AddField{Name: "owner", Type: "text"})
	theirs.Do(reviewtest.Bo, set(id, "points", "8"))
	s.Workspace = theirs.Pulled(s.Accepted(), ada.Person.Email)

	s.Do(ada, review.AddOption{Field: "severity", Option: "mine"})
	s.Do(ada, review.AddField{Name: "size", Type: "number"})
	s.Do(ada, review.RemoveField{Name: "due"})
	wantDeclared(t, s.Accepted(), "severity select(blocker, major, nit, mine) = major", "points number", "size number")
	wantValues(t, s.Accepted().Index()[id], "severity=major")
	s.Do(ada, review.Accept{IDs: ids(id), Rules: true})
	wantDeclared(t, s.Accepted(), "severity select(blocker, major, nit, theirs, mine) = major", "points number", "owner text", "size number")
	wantValues(t, s.Accepted().Index()[id], "severity=major points=8")
}
