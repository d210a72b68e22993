package mcp_test

import (
	"strings"
	"testing"

	"git-ws/review/prompt"
)

func TestNoToolQuotesAFileThatARuleDenies(t *testing.T) {
	u, w := start(t)
	u.Write("vault.txt", "one\ntwo\nthree\nfour\npassword = hunter2\n")
	u.Commit("Add the vault")
	u.Git("mv", "vault.txt", "moved.txt")
	u.Write("moved.txt", "one\ntwo\nthree\nfour\npassword = hunter2\n!\n")
	u.Write("keys/vault.txt", "key = hunter2\n")
	u.Write("open.txt", "for all\n")
	w.do(prompt.DiffTool, args{"revspec": "HEAD"}, "hunter2", "renamed from vault.txt")

	u.ws("rule", "add", "deny", `Read(.*vault.txt)`)
	for _, text := range []string{
		w.do(prompt.DiffTool, args{"revspec": "HEAD"}, "file keys/vault.txt", "keeps its lines from you", "for all").Text,
		w.do(prompt.QuestionTool, question(args{"file": "keys/vault.txt", "line": 1}), "keys/vault.txt:1").Text,
	} {
		if strings.Contains(text, "hunter2") {
			t.Errorf("the file is quoted in:\n%s", text)
		}
	}
	edit := args{"action": "edit", "file": "keys/vault.txt", "old": "key = x", "new": "key = y"}
	w.refused(prompt.ProposeTool, question(args{"actions": edit}), `keeps "keys/vault.txt" from you`)
}
