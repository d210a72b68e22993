package plugins

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"git-ws/cmd/internal/doctor/finding"
	"git-ws/cmd/internal/service"
	"git-ws/hooks/install"
)

// folder is a plug-in that its editor loads from a directory.
type folder struct {
	sources fs.FS
	editor  service.Editor
	title   string
	// dir is where the editor of a user with that home looks.
	dir func(home string) string
	// complete adds the files that the editor's own installer would make.
	complete  func(Files) error
	nextSteps func(dir string) []string
}

func (f folder) files() (Files, error) {
	files, err := shipped(f.sources, f.editor)
	if err != nil {
		return nil, err
	}
	return files, f.complete(files)
}

// placed is a plug-in's files in one directory.
type placed struct {
	client install.Client
	dir    string
	files  Files
}

func (p placed) Client() install.Client { return p.client }

func (p placed) Plan(install.Scope, install.Target) (plan install.Plan, _ error) {
	for _, name := range p.files.names() {
		plan.Entries = append(plan.Entries, install.File{File: filepath.Join(p.dir, filepath.FromSlash(name)), Content: p.files[name]})
	}
	return plan, nil
}

func (f folder) plan() (setup *install.Setup, dir string, err error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return nil, "", err
	}
	files, err := f.files()
	if err != nil {
		return nil, "", err
	}
	if dir, err = filepath.Abs(f.dir(home)); err != nil {
		return nil, "", err
	}
	// The name is the receipt's, and each of a user's configurations of an editor needs its own.
	client := install.Client{Name: string(f.editor) + "-" + shortHash([]byte(dir)), Title: f.title}
	setup, err = install.New(placed{client, dir, files}, install.User, install.Site{})
	return setup, dir, err
}

func (f folder) install(context.Context) ([]string, error) {
	setup, dir, err := f.plan()
	if err != nil {
		return nil, err
	}
	before, err := setup.Inspect()
	if err != nil {
		return nil, err
	}
	outcome, err := setup.Apply()
	if err != nil {
		return nil, err
	}
	stands := "is installed"
	if len(outcome.Changes) == 0 {
		stands = "was already up to date"
	} else if before.Applied {
		stands = "is updated"
	}
	return append([]string{fmt.Sprintf("The plug-in for %s %s in %s.", f.title, stands, dir)}, f.nextSteps(dir)...), nil
}

func (f folder) remove(context.Context) ([]string, error) {
	setup, dir, err := f.plan()
	if err != nil {
		return nil, err
	}
	outcome, err := setup.Remove()
	if err != nil {
		return nil, err
	}
	if len(outcome.Changes)+len(outcome.Altered) == 0 {
		return []string{fmt.Sprintf("%s has nothing from setup in %s.", f.title, dir)}, nil
	}
	lines := []string{fmt.Sprintf("The plug-in for %s is removed from %s.", f.title, dir)}
	for _, place := range outcome.Altered {
		lines = append(lines, fmt.Sprintf("Check %s: it was changed after setup, so it is left in place.", place.File))
	}
	return lines, nil
}

func (f folder) check(context.Context) []finding.Finding {
	about := finding.Subject(f.editor)
	var state install.State
	setup, dir, err := f.plan()
	if err == nil {
		state, err = setup.Inspect()
	}
	switch {
	case err != nil:
		return []finding.Finding{about.Note("cannot check the plug-in: %v", err)}
	case !state.Applied:
		return nil
	case len(state.Missing)+len(state.Stale) > 0:
		return []finding.Finding{about.Fault("the plug-in in %s is out of date, or was changed", dir).WithFix("Run `git ws setup %s`.", f.editor)}
	}
	return []finding.Finding{about.OK("the plug-in in %s is up to date", dir)}
}
