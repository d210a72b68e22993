//go:build unix

package main_test

import "testing"

func TestAPushAsksBeforeItQuotesAnUntrackedFile(t *testing.T) {
	h := newHost(t)
	ada := h.teammate(t, "ada")
	ada.Write("notes.txt", "private\n")
	ada.Git("ws", "raise", "Look", "--at", "notes.txt:1")
	terminal{repo: ada, typed: "n\n"}.expect(t, 1, "notes.txt", "push")
	if refs := h.Git("for-each-ref"); refs != "" {
		t.Fatalf("after a no, the remote has %s", refs)
	}
	terminal{repo: ada, typed: "y\n"}.expect(t, 0, "pushed to origin", "sync")
}
