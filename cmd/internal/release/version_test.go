//go:build unix

package main_test

import (
	"strings"
	"testing"

	"git-ws/gitstore/gittest"
)

func TestVersionOfACloneAndOfItsExport(t *testing.T) {
	m := newMachine(t)
	repo := gittest.New(t)
	m.sh("../../..", `mkdir -p "$1/$2"; cp "$2/version.sh" "$1/$2"; cp .gitattributes "$1"`, repo.Dir, "cmd/internal/release")
	const version = "sh cmd/internal/release/version.sh"
	// Exports are unpacked inside another repository, whose tag says nothing of them.
	outer := gittest.New(t)
	outer.Commit("Something else")
	outer.Git("tag", "v9.9.9")
	repo.Commit("Start")
	describes := !strings.Contains(repo.Git("log", "-1", "--format=%(describe:tags)"), "%") // since git 2.35

	for _, step := range []struct{ do, clean, dirty string }{
		{"git tag not-a-version", "0.0.0+gHASH", "0.0.0+gHASH.dirty"},
		{"git tag -a -m Candidate v1.2.3-rc1", "1.2.3-rc1", "1.2.3-rc1+dirty"},
		{"git commit -q --allow-empty -m More; git tag v1.2.3", "1.2.3", "1.2.3+dirty"},
		{"git commit -q --allow-empty -m More", "1.2.3+1.gHASH", "1.2.3+1.gHASH.dirty"},
	} {
		m.sh(repo.Dir, step.do)
		expect := func(what, got, want string) {
			if want = strings.ReplaceAll(want, "HASH", repo.Git("rev-parse", "--short", "HEAD")); got != want {
				t.Errorf("after %s, %s is version %q, want %q", step.do, what, got, want)
			}
		}
		expect("the clone", m.sh(repo.Dir, version), step.clean)
		expect("a changed clone", m.sh(repo.Dir, "echo >>.gitattributes; "+version+"; git checkout -q ."), step.dirty)
		exported := step.clean
		if !describes {
			exported = "0.0.0+gHASH"
		}
		expect("the export", m.sh(m.export(repo, outer.Dir), version), exported)
	}
	m.matches(m.sh(outer.Dir, `mkdir copy; cd copy; cp -R "$1/cmd" .; `+version, repo.Dir), `\A0\.0\.0\+unknown\z`)
}
