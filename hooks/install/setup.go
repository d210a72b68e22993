package install

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"git-ws/gitstore"
	"git-ws/review/userstate"
)

// Program is what people and shared files call git-ws by.
const Program = "git-ws"

// Setup is one client's plan for one scope.
type Setup struct {
	Client    Client
	Scope     Scope
	Target    Target
	NextSteps []string

	repo       *gitstore.Repo
	receiptDir string
	settings   []setting
}

// Place is a key in a file, or a whole file if Key is empty.
type Place struct{ File, Key string }

// Change is what became of a file.
type Change struct {
	File string
	Verb Verb
}

// Verb says what became of a file.
type Verb string

// The verbs.
const (
	Created Verb = "created"
	Updated Verb = "updated"
	Deleted Verb = "deleted"
)

// Outcome is what applying or removing a set-up did.
type Outcome struct {
	Changes []Change
	// Replaced had another value, which removal brings back.
	Replaced []Place
	// Altered were changed by someone else since setup, so removal left them.
	Altered []Place
	// Unignored are new local files that a .gitignore makes git show all the same.
	Unignored []Place
}

// New plans a client's set-up. It changes nothing.
func New(installer Installer, scope Scope, site Site) (*Setup, error) {
	home, homeErr := os.UserHomeDir()
	state, err := userstate.Dir()
	if err := cmp.Or(homeErr, err); err != nil {
		return nil, err
	}
	s := &Setup{
		Client: installer.Client(), Scope: scope, repo: site.Repo,
		Target: Target{Home: home, Getenv: os.Getenv, Command: Command{site.Binary}},
	}
	if scope == Project {
		s.Target.Command = Command{Program}
	}
	s.receiptDir = filepath.Join(state, "setup")
	if scope != User {
		if site.Repo == nil || site.Repo.Top() == "" {
			return nil, fmt.Errorf("%w; go into one, or pass --user", ErrNoWorktree)
		}
		s.Target.Top = spelledAsStored(site.Repo.Top())
		if s.receiptDir, err = site.Repo.SetupDir(); err != nil {
			return nil, err
		}
	}
	plan, err := installer.Plan(scope, s.Target)
	if err != nil {
		return nil, err
	}
	s.NextSteps = plan.NextSteps
	for _, entry := range plan.Entries {
		settings, err := entry.settings()
		if err != nil {
			return nil, fmt.Errorf("plan the set-up of %s: %w", s.Client.Title, err)
		}
		s.settings = append(s.settings, settings...)
	}
	return s, nil
}

// Command is the line that applies the set-up.
func (s *Setup) Command() string { return "git ws setup " + s.Client.Name + s.Scope.flag() }

// State is how a set-up stands.
type State struct {
	// Applied means that setup was run, or that all is in place without it.
	Applied bool
	// Missing are not as planned, and Stale are left from an older plan.
	Missing, Stale []Place
}

// Inspect compares the files with the plan.
func (s *Setup) Inspect() (State, error) {
	var d draft
	earlier, file, err := s.readReceipt(&d)
	if err != nil {
		return State{}, err
	}
	state := State{Applied: file.before.exists}
	for _, wanted := range s.settings {
		found, err := d.has(wanted)
		if err != nil {
			return state, err
		}
		if !found {
			state.Missing = append(state.Missing, wanted.place())
		}
	}
	for _, done := range earlier.Edits {
		if done.Kind != textLines && !slices.ContainsFunc(s.settings, done.equal) {
			state.Stale = append(state.Stale, done.place())
		}
	}
	state.Applied = state.Applied || len(state.Missing) == 0
	return state, nil
}

// Apply puts the plan in place, in exchange for what an earlier run put there.
func (s *Setup) Apply() (Outcome, error) {
	if err := s.refuseLocalFiles(); err != nil {
		return Outcome{}, err
	}
	state, err := s.Inspect()
	if err != nil || len(state.Missing)+len(state.Stale) == 0 {
		return Outcome{}, err
	}
	// The receipt is opened, and so written, first: a crash leaves nothing that it does not name.
	var d draft
	earlier, file, err := s.readReceipt(&d)
	if err != nil {
		return Outcome{}, err
	}
	planned, err := earlier.keepAdditions(&d, s.settings)
	if err != nil {
		return Outcome{}, err
	}
	if _, err := earlier.undo(&d); err != nil {
		return Outcome{}, err
	}
	next := receipt{Made: earlier.Made}
	if err := next.put(&d, planned...); err != nil {
		return Outcome{}, err
	}
	if err := s.keepFromGit(&d, &next); err != nil {
		return Outcome{}, err
	}
	for _, file := range d.files {
		// Clients go on to keep tokens in their files in the home directory.
		if s.fromTop(file.path) == "" && (s.repo == nil || file.path != s.repo.ExcludeFile()) {
			file.mode = 0o600
		}
	}
	next.noteMade(d.files...)
	if err := s.writeReceipt(file, next); err != nil {
		return Outcome{}, err
	}
	outcome := Outcome{Changes: changes(d.files[1:])}
	for _, done := range next.Edits {
		if done.Replaced != "" {
			outcome.Replaced = append(outcome.Replaced, done.place())
		}
	}
	if err := s.commit(&d, next); err != nil {
		return Outcome{}, err
	}
	outcome.Unignored, err = s.unignored(&d, next)
	return outcome, errors.Join(err, s.shareGitFiles())
}

// Remove takes out what Apply put in.
func (s *Setup) Remove() (Outcome, error) {
	if err := s.refuseLocalFiles(); err != nil {
		return Outcome{}, err
	}
	var d draft
	done, file, err := s.readReceipt(&d)
	if err != nil {
		return Outcome{}, err
	}
	if !file.before.exists && s.Scope == Project {
		done = s.defaultReceipt()
	}
	altered, err := done.undo(&d)
	if err != nil {
		return Outcome{}, err
	}
	outcome := Outcome{Changes: changes(d.files[1:])}
	if file.before.exists {
		outcome.Altered = altered
	}
	// The receipt goes last, so that a removal which is cut short can be run again.
	file.after, d.files = content{}, append(d.files[1:], file)
	done.Made = append(done.Made, filepath.Dir(file.path))
	return outcome, s.commit(&d, done)
}

func (s *Setup) commit(d *draft, r receipt) error {
	if err := s.refuseTracked(d); err != nil {
		return err
	}
	if err := d.commit(); err != nil {
		return err
	}
	return removeEmptyDirs(r.Made)
}

func changes(files []*draftFile) (all []Change) {
	for _, file := range files {
		switch {
		case !file.changed():
		case !file.before.exists:
			all = append(all, Change{file.path, Created})
		case !file.after.exists:
			all = append(all, Change{file.path, Deleted})
		default:
			all = append(all, Change{file.path, Updated})
		}
	}
	return all
}

// fromTop names a file of the worktree as git does. It is empty for any other.
func (s *Setup) fromTop(path string) string {
	inside, err := filepath.Rel(s.Target.Top, path)
	if err != nil || !filepath.IsLocal(inside) || inside == "." {
		return ""
	}
	return filepath.ToSlash(inside)
}

// Describe names a place for the user, from the top of the worktree if it is in there.
func (s *Setup) Describe(place Place) string {
	file := cmp.Or(s.fromTop(place.File), place.File)
	if place.Key == "" {
		return file
	}
	return place.Key + " in " + file
}
