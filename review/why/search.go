package why

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/place"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// search is one query on its way through the workspaces.
type search struct {
	Query
	repo     *workspace.Repo
	follower *place.Follower
	targets  []target
	hits     []hit
}

// target is one of today's files, with the lines that are asked about, if any.
type target struct {
	path   string
	lines  review.Lines
	prints map[string]bool
}

type hit struct {
	view.Decision
	at time.Time
}

// findTargets finds the query's places in today's files. One that is not there has no decisions.
func (s *search) findTargets() error {
	for _, at := range s.At {
		lines := review.Lines{First: at.Line, Last: at.LastLine()}
		if s.Drawn && at.Line > 0 {
			now, err := s.follower.FollowDrawn(at, "")
			if err != nil {
				return err
			} else if now.Status != review.Same && now.Status != review.Moved {
				continue
			}
			at.Path, lines = now.Path, review.Lines{First: now.Line, Last: now.Line + lines.Last - lines.First}
		}
		prints, err := s.follower.Prints(at.Path)
		if err != nil {
			return err
		}
		s.targets = append(s.targets, target{at.Path, lines, prints})
	}
	return nil
}

// candidates names the questions of an entry that may be about a target.
func (s *search) candidates(entry entry) (map[review.ID]bool, error) {
	ids := map[review.ID]bool{}
	for file := range entry.files() {
		for _, target := range s.targets {
			if may, err := s.mayHaveBecome(file.path, file.prints, target); err != nil {
				return nil, err
			} else if may {
				ids[file.id] = true
			}
		}
	}
	return ids, nil
}

// mayHaveBecome reports whether a file is the target, or is gone while the target has some of its lines.
func (s *search) mayHaveBecome(path string, prints []string, target target) (bool, error) {
	if path == target.path || !slices.ContainsFunc(prints, func(line string) bool { return target.prints[line] }) {
		return path == target.path, nil
	}
	exists, err := s.follower.Exists(path)
	return !exists, err
}

func (s *search) searchWorkspace(entry entry) error {
	candidates, err := s.candidates(entry)
	if err != nil || len(candidates) == 0 && len(s.targets) > 0 {
		return err
	}
	isWanted := func(id review.ID) bool { return len(s.targets) == 0 || candidates[id] }
	ws := s.repo.Workspace(entry.name)
	snapshot, _, err := ws.Current(entry.commit)
	if err != nil {
		return err
	}
	present := snapshot.Workspace
	if s.ForWriter {
		present = present.Accepted()
	}
	isForeign := sync.OnceValues(ws.IsForeign)
	for _, question := range present.Where(func(h review.Heading) bool { return isWanted(h.ID()) && view.IsDecided(h) }) {
		kin := place.Recognised
		if question.State() != review.Done && !snapshot.IsFinished() { // Its lines are still being worked on.
			if foreign, err := isForeign(); err != nil {
				return err
			} else if !foreign {
				kin = place.Rewritten
			}
		}
		if err := s.consider(ws, question, kin, false); err != nil {
			return err
		}
	}

	removals := slices.DeleteFunc(entry.removals(), func(r removal) bool { return !isWanted(r.id) })
	if s.ForWriter && len(removals) > 0 { // Only the user's own cleaning shows that they had the words here.
		own, err := ws.OwnCommits()
		if err != nil {
			return err
		}
		removals = slices.DeleteFunc(removals, func(r removal) bool {
			_, waits := snapshot.Pending().Headings[r.id]
			return waits || !own[r.commit]
		})
	}
	cleaned, err := readCleaned(ws, removals)
	for _, question := range cleaned {
		err = errors.Join(err, s.consider(ws, question, place.Recognised, true))
	}
	return err
}

func readCleaned(ws *workspace.Workspace, removals []removal) (questions []review.Heading, _ error) {
	var read gitstore.Hash
	var before map[review.ID]review.Heading
	for _, removal := range removals {
		if removal.commit != read {
			commit, err := ws.Repo().Git().ReadCommit(removal.commit)
			if err != nil {
				return nil, &workspace.UnreadableError{Name: ws.Name(), Cause: err}
			} else if len(commit.Parents) == 0 {
				continue
			}
			snapshot, err := ws.ReadCommit(commit.Parents[0])
			if err != nil {
				return nil, err
			}
			read, before = removal.commit, snapshot.Index()
		}
		if question, found := before[removal.id]; found && question.IsQuestion() && question.State() == review.Done {
			questions = append(questions, question)
		}
	}
	return questions, nil
}

// consider adds a question to the hits if it fits the query.
func (s *search) consider(ws *workspace.Workspace, question review.Heading, kin place.Kinship, cleaned bool) error {
	var where string
	for _, target := range s.targets {
		var err error
		if where, err = s.within(ws, question, target, kin); err != nil {
			return err
		} else if where != "" {
			break
		}
	}
	if where == "" && len(s.targets) > 0 || !s.matches(question) {
		return nil
	}
	found := hit{view.DecisionOf(string(ws.Name()), question), question.At()}
	if answers := question.Answers(); len(answers) > 0 {
		found.at = answers[len(answers)-1].At()
	}
	found.Place, found.Cleaned = where, cleaned
	s.hits = append(s.hits, found)
	return nil
}

func (s *search) matches(question review.Heading) bool {
	if len(s.Patterns) == 0 {
		return true
	}
	var lines []string
	for _, part := range question.WithEntries() {
		lines = append(append(lines, part.Title()), part.Outline().Texts()...)
	}
	text := strings.Join(lines, "\n")
	return !slices.ContainsFunc(s.Patterns, func(pattern *regexp.Regexp) bool { return !pattern.MatchString(text) })
}

// within says where in a target a question's code stands, or is "" if it stands in no part of it.
func (s *search) within(ws *workspace.Workspace, question review.Heading, target target, kin place.Kinship) (string, error) {
	leads := leadsOf(question)
	if traces := len(question.Traces()); target.lines.First == 0 { // In a whole file, name the lines asked about: a trace may be of work.
		leads = slices.Concat(leads[traces:], leads[:traces])
	}
	where, err := s.reached(leads, target, kin)
	if err != nil || where != "" && where != target.path {
		return where, err
	}
	work, err := leadsOfWork(ws, question, func(path string) bool { return path == target.path })
	if err != nil {
		return "", err
	}
	lines, err := s.reached(work, target, place.Recognised)
	return cmp.Or(lines, where), err
}

// reached names the first lines of a target that one of some leads comes to, or else the file if one comes to that.
func (s *search) reached(leads []lead, target target, kin place.Kinship) (where string, _ error) {
	for _, lead := range leads {
		if may, err := s.mayHaveBecome(lead.path(), lead.prints(), target); err != nil {
			return "", err
		} else if !may {
			continue
		}
		path, lines, _, err := lead.follow(s.follower, target.path, kin)
		switch {
		case err != nil:
			return "", err
		case path != target.path:
		case lines.Overlaps(target.lines), lines.First > 0 && target.lines.First == 0:
			return review.Place{Path: path, Line: lines.First, EndLine: lines.Last}.String(), nil
		case target.lines.First == 0:
			where = path
		}
	}
	return where, nil
}
