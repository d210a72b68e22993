//go:build unix

package main_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"git-ws/cmd/internal/tui/tuitest"
	"git-ws/gitstore/gittest"
)

// released is a clone as the first release left it. testdata/format1/make.sh says what is in it.
type released struct {
	*gittest.Repo
	// id has the ids of the headings, by the script's names for them.
	id map[string]string
}

func openReleased(t *testing.T) released {
	t.Helper()
	// Local state holds absolute paths, some in binary files, so the new one must be as long as the old.
	madeIn := "/tmp/format1/" + strings.Repeat("_", 147)
	root := gittest.TempDir(t) + "/"
	root += strings.Repeat("_", len(madeIn)-len(root))
	if err := unpack("../../testdata/format1/stored.tar.gz", root, madeIn); err != nil {
		t.Fatal(err)
	}
	clone := released{gittest.At(t, root+"/ada"), map[string]string{}}
	for line := range strings.Lines(clone.Read("../said/ids")) {
		name, id, _ := strings.Cut(strings.TrimSpace(line), " ")
		clone.id[name] = id
	}
	return clone
}

func unpack(archive, root, madeIn string) error {
	packed, err := os.ReadFile(archive)
	if err != nil {
		return err
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return err
	}
	for files := tar.NewReader(unzipped); ; {
		file, err := files.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		data, err := io.ReadAll(files)
		if path, mode := filepath.Join(root, filepath.Clean("/"+file.Name)), file.FileInfo().Mode(); mode.IsDir() {
			err = errors.Join(err, os.MkdirAll(path, mode.Perm()))
		} else {
			err = errors.Join(err, os.WriteFile(path, bytes.ReplaceAll(data, []byte(madeIn), []byte(root)), mode.Perm()))
		}
		if err != nil {
			return err
		}
	}
}

// stillSays checks a command's JSON against what the release printed. New keys may have joined it.
func (r released) stillSays(t *testing.T, file string, args ...string) {
	t.Helper()
	var then, now any
	err := errors.Join(json.Unmarshal([]byte(r.Read("../said/"+file)), &then),
		json.Unmarshal([]byte(r.Git(append([]string{"ws"}, args...)...)), &now))
	if err != nil {
		t.Fatal(err)
	}
	wantKept(t, file, then, now)
}

func wantKept(t *testing.T, path string, then, now any) {
	t.Helper()
	switch then := then.(type) {
	case map[string]any:
		object, _ := now.(map[string]any)
		for key, value := range then {
			if _, isLogEntry := then["act"]; isLogEntry && key == "text" {
				continue // It is prose for people; the act and the ids say the same.
			}
			wantKept(t, path+"."+key, value, object[key])
		}
	case []any:
		list, isList := now.([]any)
		if !isList || len(list) != len(then) {
			t.Fatalf("%s was %v, and is %v", path, then, now)
		}
		for i := range then {
			wantKept(t, fmt.Sprintf("%s[%d]", path, i), then[i], list[i])
		}
	default:
		if then != now {
			t.Errorf("%s was %q, and is %q", path, then, now)
		}
	}
}

func TestTheFirstReleasesWorkspaceReadsTheSame(t *testing.T) {
	r := openReleased(t)
	refs := r.Git("for-each-ref")
	r.stillSays(t, "show.json", "show", "--json")
	r.stillSays(t, "log.json", "log", "--json")
	r.stillSays(t, "rules.json", "rule", "list", "--json")
	r.stillSays(t, "waiting.json", "accept", "--json")
	if shown, stored := r.Git("ws", "show", "--org"), r.Git("show", "workspaces/login:workspace.org"); shown != stored {
		t.Errorf("the file is\n%s\nand shows as\n%s", stored, shown)
	}
	wantIn(t, r.Git("ws", "export", "--format", "html"), base64.StdEncoding.EncodeToString([]byte(r.Read("shared.svg"))))
	wantIn(t, r.Git("ws", "diff", r.id["undecided"]), "-old", "+new")
	if now := r.Git("for-each-ref"); now != refs {
		t.Errorf("reading changed the refs from\n%s\nto\n%s", refs, now)
	}
}

func TestTheFirstReleasesStateStillWorks(t *testing.T) {
	for name, story := range map[string]func(*testing.T, released){
		"undo and answer": func(t *testing.T, r released) {
			r.Git("ws", "undo")
			wantIn(t, r.Git("ws", "goal"), "Harden the login")
			r.Git("ws", "answer", r.id["asked"], "--option", "2")
			wantIn(t, r.Git("ws", "show", r.id["asked"]), "TODO", "me: Never")
		},
		"apply and revert": func(t *testing.T, r released) {
			r.Git("ws", "apply", r.id["undecided"])
			r.Git("ws", "revert", r.id["applied"])
			wantIn(t, r.Read("undecided.txt")+r.Read("applied.txt"), "new\nold\n")
		},
		"accept": func(t *testing.T, r released) {
			r.Git("ws", "act", r.id["closing"], "put-down", "--as", "helper")
			refusal(t, r.Repo, "act", r.id["pulled"], "work", "--as", "helper")
			r.Git("ws", "accept", "--all")
			r.Git("ws", "act", r.id["pulled"], "work", "--as", "helper")
		},
		"writers' records": func(t *testing.T, r released) {
			r.Git("ws", "act", r.id["closing"], "close-for-sure", "--as", "helper")
			if said := refusal(t, r.Repo, "act", r.id["unheard"], "refine"); !strings.Contains(said, "not yet heard") || strings.Contains(said, "a first wording") {
				t.Errorf("the writer had heard the first answer alone, and is told:\n%s", said)
			}
		},
		"deleted and renamed": func(t *testing.T, r released) {
			r.Git("ws", "pull")
			refusal(t, r.Repo, "goal", "-w", "first")
			wantIn(t, r.Git("ws", "goal", "-w", "second"), "Renamed later")
			r.Git("ws", "restore", "deleted")
			wantIn(t, r.Git("ws", "goal", "-w", "deleted"), "Deleted later")
		},
		"push": func(t *testing.T, r released) {
			r.Git("ws", "push", "--yes")
			wantIn(t, r.Git("-C", "../hub", "show", "workspaces/login:workspace.org"), "Ship the login", "From Bob")
		},
		"a watched file": func(t *testing.T, r released) {
			r.Write("../watched.org", r.Read("../buffer.org")+"* Typed after the upgrade\n")
			_, stop := watching(t, r.Repo, "../watched.org")
			stop()
			listed := r.Git("ws", "list")
			if wantIn(t, listed, "Typed after the upgrade"); strings.Count(listed, "Typed in the buffer") != 1 {
				t.Errorf("what the earlier save typed is not there once:\n%s", listed)
			}
		},
		"drafts in the editor": func(t *testing.T, r released) {
			r.Git("-c", "core.editor=true", "ws", "edit")
			terminal{repo: r.Repo, env: []string{"GIT_EDITOR=true"}, width: 80}.expect(t, 0, "half an answer", "answer", r.id["asked"])
			wantIn(t, r.Git("ws", "show"), "Left in the editor", "half an answer", "Ship the login")
		},
		"a draft in the terminal UI": func(t *testing.T, r released) {
			ui := exec.CommandContext(t.Context(), "git-ws", "-C", r.Dir)
			ui.Env = tuitest.Environ()
			term, err := tuitest.Start(ui, tuitest.Size{Width: 120, Height: 30})
			if err != nil {
				t.Fatal(err)
			}
			if _, err = term.See("half an answer"); err == nil {
				err = term.Press("c")
			}
			if err == nil {
				_, err = term.See("half a subject")
			}
			if err := errors.Join(err, term.Close()); err != nil {
				t.Fatal(err)
			}
		},
	} {
		t.Run(name, func(t *testing.T) { story(t, openReleased(t)) })
	}
}
