package team_test

import (
	"maps"
	"slices"
	"testing"

	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/workspace"
)

// putFiles commits side files as a later release might, together with a subject.
func (m teammate) putFiles(subject string, files map[string][]byte) {
	by := review.Actor{Person: must(m.Repo().User())}
	must(m.Commit(workspace.Write{Act: review.Raise{Text: subject}, By: by, Files: files}))
}

func TestBothClonesMergeSideFilesAlike(t *testing.T) {
	hub := gittest.New(t, "--bare")
	ada, bob := newTeammate(t, hub, "ada"), newTeammate(t, hub, "bob")
	ada.putFiles("See plans/ada", map[string][]byte{"plans/ada": []byte("old"), "plans/bob": []byte("old"), "plans/both": []byte("old")})
	ada.push()
	bob.pull()
	must(action.Execute(bob.Workspace, action.Request{Name: action.Accept, All: true, Seen: action.Unseen()}))
	ada.putFiles("Mine", map[string][]byte{"plans/ada": []byte("Ada's"), "plans/both": []byte("Ada's too")})
	bob.putFiles("And mine", map[string][]byte{"plans/bob": []byte("Bob's"), "plans/both": []byte("Bob's too")})
	ada.push()
	bob.push()
	ada.pull()

	merged := must(bob.Read())
	var texts []string
	for path := range merged.SideFiles() {
		texts = append(texts, bob.git.Git("show", "workspaces/login:"+path))
	}
	if slices.Sort(texts); !slices.Equal(texts, []string{"Ada's", "Ada's too", "Bob's", "Bob's too"}) {
		t.Errorf("the merge has %q", texts)
	}
	if hers := must(ada.Read()).SideFiles(); !maps.Equal(hers, merged.SideFiles()) {
		t.Errorf("Ada has %v, and Bob %v", hers, merged.SideFiles())
	}
	if naming := merged.Where(func(h review.Heading) bool { return h.Title() == "See plans/ada" }); !naming[0].IsPending() {
		t.Error("the heading whose file has changed does not wait to be accepted")
	}
}
