package review_test

import (
	"strings"
	"testing"

	"git-ws/review"
	"git-ws/review/reviewtest"
)

func link(id review.ID, words string) string { return "[[id:" + string(id) + "][" + words + "]]" }

func TestAFactAndItsQuestionLinkEachOtherOnce(t *testing.T) {
	s := fresh(t)
	question := s.Ask("Why?")
	fact := s.Tell("Old", question)
	s.Do(claude, review.Tell{ID: fact, Wording: words("Newer"), About: question})
	s.Do(claude, review.Tell{ID: fact, Wording: words("Newest")})
	equal(t, s.Heading(question).Body().Links, []review.Link{{ID: fact, Title: "Newest"}})
	equal(t, s.Heading(fact).Body().Links, []review.Link{{ID: question, Title: "Why?"}})

	s.Refuse(claude, review.Tell{Wording: words("So"), About: fact}, review.WrongKind)
	s.Refuse(claude, review.Tell{Wording: words("So"), About: "nowhere"}, review.UnknownID)
	s.Refuse(claude, review.Tell{ID: question, Wording: words("So")}, review.WrongKind)
	s.Refuse(claude, review.Tell{ID: "nowhere", Wording: words("So")}, review.UnknownID)
}

func TestARewrittenFactIsUnreadAgainAndAPinnedOneIsNotRewritten(t *testing.T) {
	s := fresh(t)
	fact := s.Tell("Old", "")
	s.Do(ada, review.MarkRead{IDs: ids(fact)})
	s.Do(claude, review.Tell{ID: fact, Wording: words("New")})
	contains(t, s.Text(), "* New\n")
	s.Do(ada, review.Pin{IDs: ids(fact)})
	s.Refuse(claude, review.Tell{ID: fact, Wording: words("Newer")}, review.Pinned)
}

func TestLinksToWhatIsDroppedGoAndLeaveTheirWordsAsText(t *testing.T) {
	s := fresh(t)
	question := s.Ask("Why?")
	fact := s.Tell("So", question)
	answer := s.Answer(question, "see "+link(fact, "this")+"\n"+link(fact, "eli")+"sp:(x)\n- a :: "+link(fact, "b"))
	bullets := s.Do(claude, review.Tell{Wording: review.Wording{Label: "Also", Note: []string{"what :: " + link(fact, "that")}}}).ID
	s.Do(ada, review.Drop{IDs: ids(fact)})
	equal(t, said(s.Heading(answer)), "see this\nelisp:(x)\n- a :: b")
	equal(t, s.Heading(bullets).Body().Lines, []review.Line{{Text: "what :: that", Bullet: true}})
	equal(t, strings.Contains(s.Text(), string(fact)) || strings.Contains(s.Text(), "elisp:"), false)
}

func TestAFactIsReachedFromAQuestionOrAPinnedFact(t *testing.T) {
	heading := func(line string, id review.ID, links ...review.ID) string {
		text := line + "\n:PROPERTIES:\n:ID: " + string(id) + "\n:END:\n"
		for _, target := range links {
			text += "see " + link(target, "x") + "\n"
		}
		return text
	}
	s := reviewtest.New(t, heading("* TODO a", "open", "near", "settled")+heading("*** note", "note", "noted")+
		heading("* a", "near", "far")+heading("* a", "far")+heading("* a", "noted")+
		heading("* DONE a", "settled", "spent")+heading("* a :ARCHIVE:", "spent")+
		heading("* a :pinned:", "pinned", "kept")+heading("* a", "kept")+
		heading("* a", "ring1", "ring2", "open")+heading("* a", "ring2", "ring1"))

	equal(t, s.Sweep(true).IDs(), ids("ring1", "ring2"))
	equal(t, s.Sweep(false).String(), "1 settled question and 3 facts (2 unread)")
	s.Do(ada, review.Clean{FactsOnly: true})
	equal(t, s.Sweep(false).IDs(), ids("settled", "spent"))
	s.Do(ada, review.Clean{})
	equal(t, idsOf(s.Headings()), ids("open", "near", "far", "noted", "pinned", "kept"))
	equal(t, s.Sweep(false).IsEmpty(), true)
	s.Do(ada, review.Drop{IDs: ids("noted")})
	equal(t, s.Heading("open").Links(), ids("near"))
}

func TestCleanTakesNoMoreThanWasAgreed(t *testing.T) {
	s := fresh(t)
	s.In(review.Done)
	reopened := s.In(review.Done)
	fact := s.Tell("So", reopened)
	agreed := s.Sweep(false).IDs()
	s.Answer(reopened, "wait")
	settled, loose := s.In(review.Done), s.Tell("New", "")
	s.Do(ada, review.Clean{Agreed: agreed})
	equal(t, idsOf(s.Headings()), ids(reopened, fact, settled, loose))
}
