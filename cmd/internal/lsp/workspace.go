package lsp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"go.lsp.dev/protocol"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// start opens the repository, and watches its workspaces. With none yet, it waits for the first.
func (s *server) start(ctx context.Context) error {
	if s.repo != nil {
		return nil
	}
	repo, err := s.api.Repo()
	if err != nil {
		return err
	}
	s.repo = repo
	go func() {
		err := writers.ObserveChoice(ctx, repo, s.changed.Raise)
		if ctx.Err() == nil {
			s.failed <- fmt.Errorf("changes to the workspace no longer show; restart the language server: %w", err)
		}
	}()
	defer s.reload()
	config, err := repo.Config()
	if err == nil {
		s.clock, err = screen.NewClock(config)
	}
	return err
}

// reload reads the workspace that the command line would choose now.
func (s *server) reload() {
	var snapshot *workspace.Snapshot
	ws, err := s.repo.Select(s.Name)
	if err == nil {
		snapshot, err = ws.Read()
	}
	wasShown := s.snapshot != nil
	if err != nil && !wasShown || err == nil && wasShown && ws.Name() == s.ws.Name() && snapshot.Edition() == s.snapshot.Edition() {
		s.reportOnce(withWayOut(err))
		return
	}
	s.ws, s.snapshot, s.places = nil, nil, nil
	if err == nil {
		s.ws, s.snapshot, s.places, s.trouble = ws, snapshot, code.OpenPlacesIn(s.repo, snapshot), ""
		s.waiting = review.SetOf(review.IDsOf(snapshot.Walk()))
	}
	s.reportOnce(withWayOut(err))
	for _, doc := range s.documents {
		doc.edited()
	}
	if can := s.capabilities.Workspace; can != nil && can.CodeLens != nil && can.CodeLens.RefreshSupport != nil && *can.CodeLens.RefreshSupport {
		s.client.call(protocol.MethodWorkspaceCodeLensRefresh, nil, nil)
	}
}

func withWayOut(err error) error {
	if _, unchosen := errors.AsType[*workspace.UnchosenError](err); unchosen {
		return fmt.Errorf("%w; choose one with git ws switch NAME", err)
	} else if workspace.IsNoneMeant(err) {
		return fmt.Errorf("%w; questions will show once there is one, as after git ws new", err)
	}
	return err
}

// needWorkspace is for a command that the user has asked for.
func (s *server) needWorkspace() error {
	if s.repo != nil {
		s.reload() // It may have changed a moment ago.
	}
	if s.snapshot == nil {
		return errors.New(cmp.Or(s.trouble, "there is no workspace"))
	}
	return nil
}

// close sends what was saved last, and removes the files that hold nothing of the user's. It may be called twice.
func (s *server) close() error {
	err := errors.Join(s.sendSaved(), s.drafts.close())
	for path := range s.threads {
		if removeErr := os.Remove(path); !errors.Is(removeErr, os.ErrNotExist) {
			err = errors.Join(err, removeErr)
		}
	}
	if s.repo != nil {
		s.repo.Places().SaveCache()
	}
	return err
}
