package gitstore

import (
	"os"
	"path/filepath"
	"testing"

	"git-ws/gitstore/gittest"
)

func TestContentsAreConvertedAsGitConvertsThem(t *testing.T) {
	git := gittest.New(t)
	git.Write("added with crlf", "a\r\n")
	git.Commit("Start")
	git.Git("config", "core.autocrlf", "true")
	git.Git("config", "filter.upper.clean", "tr a-z A-Z")
	git.Write(".gitattributes", "*.l1 working-tree-encoding=latin1 -text\n*.u16 working-tree-encoding=UTF-16LE-BOM\n"+
		"*.c ident eol=lf\n*.bin binary\n*.up filter=upper\n*.bad working-tree-encoding=UTF-16\n")
	git.Git("init", "--quiet", "inner")
	repo := open(t, git.Dir)
	onDisk := Contents{
		"d/plain": []byte("a\r\nb\r\n"), "added with crlf": []byte("a\r\nb\r\n"), "a.l1": []byte("a\xf1o\n"),
		"a.u16": []byte("\xff\xfea\x00\r\x00\n\x00"), "a.bin": []byte("a\r\n"), "a.up": []byte("a\r\n"), "inner/a": []byte("a\r\n"),
		"a.c": []byte("$Id: " + repo.HashBlob([]byte("$Id$\n")) + " $\n"),
	}
	stored := Contents{
		"d/plain": []byte("a\nb\n"), "added with crlf": []byte("a\r\nb\r\n"), "a.l1": []byte("año\n"),
		"a.u16": []byte("a\n"), "a.bin": []byte("a\r\n"), "a.up": []byte("a\n"), "inner/a": []byte("a\r\n"), "a.c": []byte("$Id$\n"),
	}
	objects := git.Git("count-objects")
	equal(t, must(repo.AsCheckedOut(stored)), onDisk)
	onDisk["no mark.bad"], stored["no mark.bad"] = []byte("ab"), []byte("ab")
	equal(t, must(repo.AsStored(onDisk)), stored)
	equal(t, git.Git("count-objects"), objects)
}

func TestGitIsAskedToConvertOnlyWhenItMight(t *testing.T) {
	git := gittest.New(t)
	git.Write(".gitattributes", "*.go diff=golang\n")
	git.Commit("Start")
	repo := open(t, git.Dir)
	latin := Contents{"d/a": []byte("a\xf1o\n")}
	equal(t, repo.neverConverts(latin), true)
	git.Write(".gitattributes", "* text=auto\n")
	equal(t, repo.neverConverts(latin), false)
	equal(t, repo.storesAsIs(latin), true)

	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	for _, source := range []string{git.Path("d/.gitattributes"), git.Path(".git/info/attributes"), filepath.Join(os.Getenv("XDG_CONFIG_HOME"), "git", "attributes")} {
		ok(t, os.MkdirAll(filepath.Dir(source), 0o700))
		ok(t, os.WriteFile(source, []byte("a working-tree-encoding=latin1\n"), 0o600))
		equal(t, string(must(repo.AsStored(latin))["d/a"]), "año\n")
		ok(t, os.Remove(source))
	}
}
