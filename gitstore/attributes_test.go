package gitstore

import (
	"testing"

	"git-ws/gitstore/gittest"
)

func TestAttributesNeedTheIndexOnlyWhenTheyAreNotOnDisk(t *testing.T) {
	git := gittest.New(t)
	git.Write("keys/.gitattributes", "*.key filter=crypt\n")
	git.Write("keys/a.key", "one\n")
	base := Hash(git.Commit("Start"))
	git.Write("keys/a.key", "two\n")
	tip := Hash(git.Commit("Change"))
	repo := open(t, git.Dir)
	checkFilter := func(when string) {
		if filters, err := repo.Filters("keys/a.key"); err != nil || filters["keys/a.key"] != "crypt" {
			t.Errorf("%s: the filters are %v, %v", when, filters, err)
		}
	}

	index := git.Read(".git/index")
	git.Write(".git/index", "git fails if it reads this")
	checkFilter("on disk")
	if files, err := repo.Diff(Range{Base: base, Tip: tip}, DiffOptions{Paths: []string{"keys/a.key"}}); err != nil || len(files) != 1 {
		t.Errorf("the diff is %v, %v", files, err)
	}

	git.Write(".git/index", index)
	git.Remove("keys/.gitattributes")
	checkFilter("in the index alone")
}
