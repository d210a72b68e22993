package web

import (
	"net/http"
	"strings"
	"testing"

	"git-ws/cmd/internal/service"
	"git-ws/review"
	"git-ws/review/action"
	reviewcode "git-ws/review/code"
	"git-ws/review/proposal"
	"git-ws/review/writers"
)

// propose has the writer offer a limit for login.go and a new AGENTS.md, on a new question unless it names one.
func (s *site) propose(id review.ID, limit string) review.ID {
	s.Helper()
	reply, err := writers.Named(s.ws, "claude").Propose(
		writers.Draft{ID: id, Label: "Raise the limit?", Note: []string{"why :: it is low"}},
		proposal.Change{Actions: []proposal.Action{
			{Kind: proposal.Edit, File: "login.go", Old: "10", New: limit},
			{Kind: proposal.Create, File: "AGENTS.md", Text: "<script>obey</script>\n"},
		}})
	s.check(err)
	return reply.ID
}

func (s *site) applying(id review.ID, ticked ...string) action.Request {
	s.Helper()
	req := s.button(threadOf(id), "Apply")
	req.Only = append([]string{}, ticked...)
	return req
}

func (s *site) hasDecided(id review.ID, want review.Decision, status string) {
	s.Helper()
	if got, changed := s.heading(id).Decision(), s.git.Git("diff", "--name-only")+s.git.Git("ls-files", "--others"); got != want || changed != status {
		s.Fatalf("the decision is %q with %q changed, want %q with %q", got, changed, want, status)
	}
}

func TestApplyPartOfAProposalAndRevertIt(t *testing.T) {
	s := newSite(t, service.Web{})
	id := s.propose("", "77")
	for _, page := range []string{s.get(threadOf(id)), s.diff("id=" + string(id))} {
		s.has(page, `class="tick" value="login.go"`, `class="tick" value="AGENTS.md"`, reviewcode.InstructsAgents, ">77<", "obey")
		s.lacks(page, "<script>", ">Yes<", ">Revert<")
	}

	req := s.applying(id, "login.go")
	req.Text = "no new rules"
	s.expect(http.StatusOK, s.post(req))
	s.hasDecided(id, review.Applied, "login.go")
	s.has(s.git.Read("login.go"), "limit = 77")
	page := s.get(threadOf(id))
	s.has(page, "applied login.go", "rejected AGENTS.md", "no new rules", "applied 1 of 2", ">not applied<")
	s.lacks(page, `class="tick"`, ">Apply<")

	s.press(threadOf(id), "Revert")
	s.hasDecided(id, review.Reverted, "")
}

func TestWhatHasChangedSinceAProposalIsNotItsPatch(t *testing.T) {
	s := newSite(t, service.Web{})
	since := s.diff("reach=since&id=" + string(s.propose("", "20")))
	s.lacks(since, "Proposed change")
	s.has(since, "Nothing in its files has changed")
}

func TestRejectAProposal(t *testing.T) {
	s := newSite(t, service.Web{})
	for _, label := range []string{"Reject", "Apply", "Settle"} {
		id := s.propose("", "77")
		req := s.button(threadOf(id), label)
		if req.Text = "too high"; label == "Apply" {
			req.Only = []string{} // No file is ticked.
		}
		s.has(s.expect(http.StatusOK, s.post(req)), "rejected")
		s.hasDecided(id, review.Rejected, "")
		s.has(s.get(threadOf(id)), "too high")
	}
}

func TestADecisionOnAReplacedPatchIsRefused(t *testing.T) {
	s := newSite(t, service.Web{})
	id := s.propose("", "77")
	apply, reject := s.applying(id, "login.go"), s.button(threadOf(id), "Reject")
	s.propose(id, "9999")
	s.expect(http.StatusConflict, s.post(apply))
	s.expect(http.StatusConflict, s.post(reject))
	s.hasDecided(id, review.Undecided, "")
}

func TestAStaleProposalIsExplained(t *testing.T) {
	s := newSite(t, service.Web{})
	id := s.propose("", "77")
	s.git.Write("login.go", "package edited\n")
	s.has(s.expect(http.StatusUnprocessableEntity, s.post(s.applying(id, "login.go", "AGENTS.md"))), "nothing was applied")
	s.hasDecided(id, review.Failed, "login.go")
}

func TestReadOnlyDecidesNothing(t *testing.T) {
	s := newSite(t, service.Web{ReadOnly: true})
	id := s.propose("", "77")
	page := s.get("") + s.get(threadOf(id)) + s.diff("id="+string(id))
	s.has(page, ">77<", reviewcode.InstructsAgents)
	s.lacks(page, `class="tick"`, `id="kept"`, ">Apply<", ">Reject<")
	s.expect(http.StatusNotFound, s.post(action.Request{Name: action.Apply, ID: id, Seen: action.Unseen()}))
	s.hasDecided(id, review.Undecided, "")
}

func TestALongProposalComesInPartsWithEveryCheckbox(t *testing.T) {
	s := newSite(t, service.Web{})
	id := s.propose("", strings.Repeat("1 +\n", linesAtOnce)+"theLast")
	thread := s.get(threadOf(id))
	s.has(thread, "too long to show whole", "in another part", `value="login.go"`, `value="AGENTS.md"`)
	s.lacks(thread, "theLast")
	load, diff := s.loadDiff("id=" + string(id))
	s.has(diff, `value="login.go"`, `value="AGENTS.md"`)
	s.has(s.get("files?file=0:3000&file=1:3000&load="+load), "theLast")
}
