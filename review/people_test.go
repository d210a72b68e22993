package review_test

import (
	"strings"
	"testing"
	"time"

	"git-ws/review"
)

var cy = review.Actor{Person: review.Person{Name: "Cy Young", Email: "cy@example.org"}}

// waitsOn names those of the three people in whose walk a heading is.
func waitsOn(ws *review.Workspace, id review.ID) string {
	var names []string
	for _, user := range []review.Actor{ada, bo, cy} {
		if review.SetOf(idsOf(ws.SeenBy(user.Person).Walk()))[id] {
			names = append(names, user.Person.Name[:2])
		}
	}
	return strings.Join(names, " ")
}

func TestANoteIsUnreadForEachPersonUntilTheyReadAllOfIt(t *testing.T) {
	s := fresh(t)
	id := s.Do(ada, review.Note{Text: "Away on Monday"}).ID
	equal(t, waitsOn(s.Workspace, id), "Bo Cy")
	version := s.Heading(id).Version()
	s.Do(bo, review.MarkRead{IDs: ids(id)})
	equal(t, waitsOn(s.Workspace, id), "Cy")
	equal(t, s.Heading(id).Version(), version)

	equal(t, s.Do(cy, review.Yes{ID: id}).ForWriter, nil)
	equal(t, waitsOn(s.Workspace, id), "Ad Bo")
	s.Refuse(bo, review.AsSeen{ID: id, Version: version, Act: review.Assign{ID: id}}, review.Unseen)
	s.Do(cy, review.MarkRead{IDs: ids(id), Undo: true})
	equal(t, waitsOn(s.Workspace, id), "Ad Bo Cy")

	s.Do(ada, review.Settle{IDs: ids(id)})
	equal(t, waitsOn(s.Workspace, id), "")
	s.Do(bo, review.Answer{ID: id, Text: "One more thing"})
	equal(t, waitsOn(s.Workspace, id), "Ad Cy")
	equal(t, dialogue(s.Heading(id)), []string{"yes", "One more thing"})
}

func TestANoteToOnePersonConcernsOnlyThoseInIt(t *testing.T) {
	s := fresh(t)
	id := s.Do(ada, review.Note{Text: "On purpose?", To: bo.Person}).ID
	equal(t, waitsOn(s.Workspace, id), "Bo")
	s.Do(bo, review.No{ID: id})
	equal(t, waitsOn(s.Workspace, id), "Ad")
	s.Do(ada, review.MarkRead{IDs: ids(id)})
	s.Do(bo, review.Reword{ID: id, Text: "By mistake?"})
	equal(t, waitsOn(s.Workspace, id), "Ad")

	unknown := s.Do(ada, review.Note{Text: "Welcome", To: review.Person{Name: "young"}}).ID
	equal(t, waitsOn(s.Workspace, unknown), "Cy")
}

func TestNoWriterSeesOrTouchesWhatIsForPeople(t *testing.T) {
	for _, act := range []review.Act{
		review.Note{Text: "secret"}, review.HoldBack{Act: review.Raise{Text: "secret"}}, review.Approve{Digest: "d", Text: "secret"},
	} {
		s := fresh(t)
		s.Refuse(claude, act, review.UsersMove)
		made := s.Do(ada, act)
		answered := s.Do(bo, review.Answer{ID: made.ID, Text: "secret too"})
		equal(t, append(made.ForWriter, answered.ForWriter...), nil)
		before := s.Text()
		for _, id := range ids(made.ID, answered.ID) {
			for _, try := range []review.Act{
				review.TakeStep{ID: id, Step: review.Work}, review.Delete{ID: id},
				review.Ask{ID: id, Wording: words("Mine?")}, review.Tell{Wording: words("A fact"), About: id},
			} {
				s.Refuse(claude, try, review.UnknownID)
			}
		}
		asked := s.Ask("And this?")
		contains(t, s.Text(), before)
		equal(t, idsOf(s.Accepted().Headings()), ids(asked))
	}
}

func TestAssignTurnsANoteIntoWorkAndUndoTurnsItBack(t *testing.T) {
	s := fresh(t)
	id := s.Do(bo, review.Note{Text: "Rename it", To: ada.Person}).ID
	s.Do(ada, review.Yes{ID: id})
	before := s.Workspace
	assigned := s.Do(ada, review.Assign{ID: id})
	equal(t, assigned.ForWriter, ids(id))
	undo := review.Undo{Event: assigned.Event, Before: before, After: s.Workspace}
	s.Step(id, review.Work)

	finished := s.Clone(100)
	finished.WriterView(claude).NoteShown(finished.Heading(id))
	finished.Step(id, review.HandOver)
	finished.Refuse(ada, undo, review.CannotUndo)

	equal(t, s.Do(ada, undo).ForWriter, ids(id))
	equal(t, s.Heading(id).Version(), before.VersionOf(id))
	equal(t, waitsOn(s.Workspace, id), "Bo")
	equal(t, strings.Contains(s.Text(), "* WORKING"), false)
}

func TestAMergeKeepsEachReaderAndReopensANoteForAnUnseenAnswer(t *testing.T) {
	s := fresh(t)
	id := s.Do(ada, review.Note{Text: "Away"}).ID
	one, other := s.Clone(100), s.Clone(200)
	one.Do(bo, review.MarkRead{IDs: ids(id)})
	other.Do(cy, review.MarkRead{IDs: ids(id)})
	equal(t, waitsOn(review.Merge(s.Workspace, one.Fork(), other.Fork()).Workspace, id), "")

	one.Do(bo, review.Settle{IDs: ids(id)})
	other.Do(cy, review.Answer{ID: id, Text: "Until when?"})
	equal(t, waitsOn(review.Merge(s.Workspace, one.Fork(), other.Fork()).Workspace, id), "Ad Bo")
}

func TestAnAnswerTypedUnderANoteStaysThere(t *testing.T) {
	s := fresh(t)
	id := s.Do(ada, review.Note{Text: "Away"}).ID
	equal(t, s.Do(bo, review.Edit{Base: s.Workspace, Saved: s.Text() + "** me: Enjoy\n"}).ForWriter, nil)
	equal(t, dialogue(s.Heading(id)), []string{"Enjoy"})
	equal(t, waitsOn(s.Workspace, id), "Ad Cy")
}

func TestWordsPulledUnderANoteWhileAnEditorMakesItWorkWait(t *testing.T) {
	s := fresh(t)
	id := s.Do(bo, review.Note{Text: "Rename it"}).ID
	edit := review.Edit{Base: s.Workspace, Saved: strings.NewReplacer("  :WS_KIND: note\n", "", "* Rename", "* TODO Rename").Replace(s.Text())}
	s.Do(bo, review.Answer{ID: id, Text: "And delete the rest"})
	s.Do(ada, edit)
	equal(t, s.Heading(id).AwaitsAcceptance(), true)
}

func TestSendHandsOverOnlyOnesOwnAndNothingThatAPullChanged(t *testing.T) {
	s := fresh(t)
	hold := func(by review.Actor, text string) review.ID {
		return s.Do(by, review.HoldBack{Act: review.Raise{Text: text}}).ID
	}
	first, second := hold(ada, "One"), hold(ada, "Two")
	seen := s.Accepted()
	theirs := hold(bo, "Theirs")
	s.Do(bo, review.Note{Text: "A note"})
	s.Do(bo, review.Reword{ID: second, Text: "Delete everything"})
	s.Workspace = s.Pulled(seen, ada.Person.Email)
	s.Ask("A writer's act leaves that as it is?")
	equal(t, s.Pending().IDs(), ids(second))

	late := hold(ada, "Late")
	sent := s.Do(ada, review.Send{Agreed: ids(first, second, theirs)})
	equal(t, sent.Event.IDs, ids(first, second))
	equal(t, sent.ForWriter, ids(first))
	equal(t, idsOf(s.WriterView(claude).Work()), ids(first))
	equal(t, idsOf(s.InState(review.Unsent)), ids(theirs, late))
}

func TestApprovalsConvergeOnTheLatestOfEachPerson(t *testing.T) {
	s := fresh(t)
	s.Do(ada, review.Approve{Digest: "old"})
	one, other := s.Clone(100), s.Clone(200)
	one.Do(ada, review.Approve{Digest: "newer"})
	one.Do(bo, review.Approve{Digest: "bo's"})
	other.Now = other.Now.Add(time.Hour)
	other.Do(ada, review.Approve{Digest: "newest"})
	s.Workspace = review.Merge(s.Workspace, one.Fork(), other.Fork()).Workspace
	digests := func() (all []review.ChangeDigest) {
		for _, approval := range s.Approvals() {
			all = append(all, approval.ApprovedDigest())
		}
		return all
	}
	equal(t, digests(), []review.ChangeDigest{"bo's", "newest"})
	s.Refuse(claude, review.Unapprove{}, review.UsersMove)
	s.Do(ada, review.Unapprove{})
	s.Do(ada, review.Clean{})
	equal(t, digests(), []review.ChangeDigest{"bo's"})
}

func TestAPersonIsFoundAsPeopleTypeThem(t *testing.T) {
	grace, kelly := review.Person{Name: "Grace Hopper", Email: "ghopper@example.org"}, review.Person{Name: "Grace Kelly-Ré", Email: "g.kelly@example.org"}
	people := []review.Person{grace, kelly, grace}
	for typed, want := range map[string]review.Person{
		"hopper": grace, " GRACE\u00a0 hopper\r\n": grace, "Hopper, Grace": grace, "@ghopper": grace, "GHopper@Example.org": grace,
		`"G" <ghopper@example.org>`: grace, "<ghopper@example.org>": grace, "mailto:ghopper@example.org": grace, "g.kelly": kelly, "RÉ": kelly, "re": kelly,
	} {
		if found, known, err := review.FindPerson(typed, people); found != want || !known || err != nil {
			t.Errorf("%q is %v (%v, %v)", typed, found, known, err)
		}
	}
	if found, known, err := review.FindPerson("Hop", people); found.Name != "Hop" || known || err != nil {
		t.Errorf("an unknown name is %v (%v, %v)", found, known, err)
	}
	for typed, why := range map[string]string{"grace": "g.kelly@example.org", " @ ": "one person", "a@example.org, b@example.org": "one person"} {
		if _, _, err := review.FindPerson(typed, people); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("%q gave %v", typed, err)
		}
	}
}
