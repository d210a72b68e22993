package prompt_test

import (
	"testing"

	"git-ws/review"
	"git-ws/review/prompt"
	"git-ws/review/reviewtest"
)

func TestWhatFollowsTheBriefing(t *testing.T) {
	s := reviewtest.New(t, "")
	fact := s.Tell("Errors are wrapped with %w", s.Ask("Wrap it?"))
	s.Do(ada, review.Pin{IDs: []review.ID{fact}})
	s.Tell("Not pinned", "")
	role := prompt.Role{
		Instructions: "Run the tests before you close.", Branch: "ws/claude",
		Delegates: []prompt.Delegate{{Name: "codex", Description: "Writes tests"}, {Name: "gemini"}},
	}
	golden(t, "role").add("a role and a memory", prompt.Brief(role, s.Where(review.Heading.IsPinned))[len(prompt.Briefing):])
	if plain := prompt.Brief(prompt.Role{}, nil); plain != prompt.Briefing {
		t.Errorf("with neither, the briefing is:\n%s", plain)
	}
}

func TestPartsAndOtherWritersWork(t *testing.T) {
	out, s := golden(t, "parts"), reviewtest.New(t, "")
	s.In(review.Working)
	var parts []review.ID
	for _, label := range []string{"Write the test", "Check the docs"} {
		parts = append(parts, s.Do(claude, review.Delegate{To: "codex", Wording: words(label), Delegates: []review.WriterName{"codex"}}).ID)
	}
	out.of("after delegating")(reader(s).AfterWrite(parts[1]))
	out.of("while the parts are open")(reader(s).Listing())
	out.of("all")(reader(s).Everything(1))

	other := s.Raise("Meanwhile")
	out.of("with other work")(reader(s).SendOn(false))
	s.Do(ada, review.Drop{IDs: []review.ID{other}})

	s.Refuse(reviewtest.Codex, review.TakeStep{ID: parts[0], Step: review.Close}, review.AskedIfSure)
	s.Do(reviewtest.Codex, review.TakeStep{ID: parts[0], Step: review.CloseForSure, Result: "added TestLockout"})
	s.Do(ada, review.Drop{IDs: parts[1:]})
	out.of("when they are back")(reader(s).Urgent())
	if again, err := reader(s).Urgent(); again != "" || err != nil {
		t.Errorf("told twice: %q, %v", again, err)
	}
}
