package writers

import (
	"cmp"
	"errors"
	"time"

	"git-ws/review"
	"git-ws/review/internal/local"
	"git-ws/review/workspace"
)

// RunStats is what runners have noted of one writer in one workspace.
type RunStats struct {
	Agent review.WriterName `json:"agent,omitempty"`
	// Session is that of its last runner.
	Session SessionID     `json:"session,omitempty"`
	Turns   int           `json:"turns,omitempty"`
	Time    time.Duration `json:"time,omitempty"`
	// Trouble is why its last runner ended, unless the user stopped it.
	Trouble string `json:"trouble,omitempty"`
	// WasSetUp means that git config had settings for the writer then.
	WasSetUp bool `json:"was_set_up,omitempty"`
}

// troubleOf says why a writer ended, or could not start. It is "" once the writer's settings have been removed.
func (s RunStats) troubleOf(profile Profile) string {
	if s.WasSetUp && !profile.isSetUp {
		return ""
	}
	return cmp.Or(profile.Fault(), s.Trouble)
}

type statsByWriter map[review.WriterName]RunStats

func statsFile(ws *workspace.Workspace) string { return ws.StateDir() + "/runs.json" }

func loadStats(ws *workspace.Workspace) (statsByWriter, error) {
	return local.Load[statsByWriter](ws.Repo().State(), statsFile(ws))
}

func (w *Writer) updateStats(change func(*RunStats)) error {
	return local.Update(w.repo.State(), statsFile(w.Workspace), func(all *statsByWriter) error {
		if gone, err := w.Workspace.IsGone(); gone || err != nil {
			return err
		}
		if *all == nil {
			*all = statsByWriter{}
		}
		stats := (*all)[w.name]
		change(&stats)
		(*all)[w.name] = stats
		return nil
	})
}

// updateStats does nothing for a run that has lost its workspace.
func (r *Run) updateStats(change func(*RunStats)) error {
	writer, err := r.WriterAfterMove()
	if errors.Is(err, ErrUnbound) {
		return nil
	} else if err != nil {
		return err
	}
	return writer.updateStats(change)
}

// ClaimStats records this run as the writer's latest, in the stats of the workspace that it is bound to now.
func (r *Run) ClaimStats() error {
	return r.updateStats(func(stats *RunStats) {
		stats.Agent, stats.Session, stats.Trouble, stats.WasSetUp = r.Profile.Agent, r.id, "", r.Profile.isSetUp
	})
}

// CountTurn adds a turn to the writer's stats.
func (r *Run) CountTurn(took time.Duration) error {
	return r.updateStats(func(stats *RunStats) { stats.Turns, stats.Time = stats.Turns+1, stats.Time+took })
}

// End closes the run's session. A cause is kept for the user to see.
func (r *Run) End(cause error) error {
	var err error
	if cause != nil {
		err = r.updateStats(func(stats *RunStats) { stats.Trouble = cause.Error() })
	}
	r.repo.Places().SaveCache() // Now, since whoever stops it takes the end of its session for its last write.
	return errors.Join(err, r.Close())
}
