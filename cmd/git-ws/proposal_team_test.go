//go:build unix

package main_test

import (
	"strings"
	"testing"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/gitstore/gittest"
)

func bothApplied() tree { return tree{"a.txt": "one\n2\n", "dir/b.txt": "3\r\nfour"} }

// pulledProposal gives ada a writer with a proposal, which bob has pulled.
func pulledProposal(t *testing.T) (ada, bob *gittest.Repo, writer *claude, id string) {
	t.Helper()
	h := newHost(t)
	ada, bob = h.teammate(t, "ada"), withFiles(h.teammate(t, "bob"), startingTree())
	writer = newProposer(t, ada)
	id = writer.proposeBoth()
	handOver(ada, bob)
	return ada, bob, writer, id
}

func handOver(from, to *gittest.Repo) {
	from.Git("ws", "push")
	to.Git("ws", "pull")
	to.Git("ws", "accept", "--all")
}

func TestAProposalThatATeammateAppliedCanStillBeAppliedHere(t *testing.T) {
	ada, bob, writer, id := pulledProposal(t)
	wantTree(t, bob, startingTree())
	bob.Git("ws", "apply", id, "--only", "a.txt")
	handOver(bob, ada)
	wantTree(t, ada, startingTree())
	wantIn(t, ada.Git("ws", "show", id), "not applied here; applied 1 of 2 by bob", "left out by bob")
	wantIn(t, writer.hears(), "applied part of the proposal (in their own clone)", "not applied here")
	wantIn(t, refusal(t, ada, "revert", id), "has been applied in this clone")

	ada.Git("ws", "apply", id)
	wantTree(t, ada, bothApplied())
	wantIn(t, ada.Git("ws", "list"), "applied here; applied 1 of 2 by bob")
	ada.Git("ws", "revert", id)
	handOver(ada, bob)
	wantIn(t, bob.Git("ws", "list"), "applied 1 of 2 here; reverted by ada")
}

func TestAnApplyAndARejectionAtOnceAreBothTold(t *testing.T) {
	ada, bob, writer, id := pulledProposal(t)
	ada.Git("ws", "apply", id)
	bob.Git("ws", "reject", id)
	handOver(bob, ada)
	handOver(ada, bob)
	wantIn(t, ada.Git("ws", "list"), "applied here; rejected by bob")
	wantIn(t, writer.hears(), "applied here; rejected by bob")
	wantIn(t, bob.Git("ws", "list"), "not applied here", "applied by ada", "rejected by bob")
	for repo, want := range map[*gittest.Repo]string{ada: `"decision":"applied","applied":["a.txt","dir/b.txt"]`, bob: `"decision":"rejected","applied":[]`} {
		wantIn(t, strings.Join(strings.Fields(repo.Git("ws", "show", id, "--json")), ""), want)
	}
}

func TestATeammatesDecisionDoesNotPassToThePatchThatReplacedIt(t *testing.T) {
	ada, bob, writer, id := pulledProposal(t)
	bob.Git("ws", "reject", id)
	wantIn(t, writer.offer(mcpclient.Args{"id": id, "actions": []fields{editOf("a.txt", "one", "1")}}).Text, id)
	handOver(bob, ada)
	if listed := ada.Git("ws", "list"); strings.Contains(listed, "rejected") {
		t.Errorf("the list is\n%s", listed)
	}
	wantIn(t, refusal(t, ada, "yes", id), "git ws apply")
}

func TestWhatIsSaidOfAProposalFollowsTheFiles(t *testing.T) {
	ada, bob, _, id := pulledProposal(t)
	bob.Git("ws", "apply", id)
	handOver(bob, ada)
	withFiles(ada, bothApplied()) // as a git pull would
	wantIn(t, ada.Git("ws", "list"), "applied here; applied by bob")
	wantIn(t, refusal(t, ada, "apply", id), "have the change")

	bob.Git("restore", ".")
	wantIn(t, bob.Git("ws", "list"), "not applied here; applied by bob")
	bob.Git("ws", "apply", id)
	wantTree(t, bob, bothApplied())

	other := bob.Worktree("other")
	wantIn(t, other.Git("ws", "-w", "login", "list"), "not applied here")
	other.Git("ws", "-w", "login", "apply", id)
	bob.Git("ws", "revert", id)
	wantTree(t, bob, startingTree())
	wantIn(t, other.Read("a.txt"), "2")
}

func TestAModeAndAFileThatWasLeftOutShowEverywhere(t *testing.T) {
	repo := newWorkspace(t)
	writer := newProposer(t, repo)
	id := string(writer.offer(mcpclient.Args{"patch": "diff --git a/a.txt b/a.txt\nold mode 100644\nnew mode 100755\n" +
		"diff --git a/c b/c\nnew file mode 100644\ndiff --git a/d b/d\nnew file mode 100644\n"}).ID())
	repo.Git("ws", "apply", id, "--only", "a.txt", "--only", "c")
	wantIn(t, repo.Git("ws", "list"), "applied 2 of 3")
	wantIn(t, repo.Git("ws", "diff", id), "applied 2 of 3; d not applied", "new mode 100755")
	for _, command := range [][]string{{"show", id}, {"export", "--format", "md"}, {"export", "--format", "html", "-o", "-"}} {
		shown := repo.Git(append([]string{"ws"}, command...)...)
		if wantIn(t, shown, "applied 2 of 3", "made executable"); strings.Count(shown, "not applied") != 1 {
			t.Errorf("%s does not mark one file:\n%s", command, shown)
		}
	}
}

func TestACloneWithOtherLineEndsAppliesAProposal(t *testing.T) {
	ada, bob, _, id := pulledProposal(t)
	bob.Git("config", "core.autocrlf", "true")
	bob.Remove("a.txt")
	bob.Git("restore", ".")
	bob.Git("ws", "apply", id)
	wantTree(t, bob, tree{"a.txt": "one\r\n2\r\n", "dir/b.txt": "3\r\nfour"})
	handOver(bob, ada)
	ada.Git("ws", "apply", id)
	wantTree(t, ada, bothApplied())
}
