package workspace

import (
	"errors"
	"time"

	"git-ws/review"
	"git-ws/review/internal/local"
)

// Ledger is what runners have noted of one writer in one workspace.
type Ledger struct {
	Agent review.WriterName `json:"agent,omitempty"`
	// Session is that of its last runner.
	Session SessionID     `json:"session,omitempty"`
	Turns   int           `json:"turns,omitempty"`
	Time    time.Duration `json:"time,omitempty"`
	// Trouble is why its last runner ended, unless the user stopped it.
	Trouble string `json:"trouble,omitempty"`
}

type ledgers map[review.WriterName]Ledger

func (w *Workspace) ledgerFile() string { return w.stateDir() + "/runs.json" }

func (w *Writer) updateLedger(change func(*Ledger)) error {
	return local.Update(w.repo.state, w.ledgerFile(), func(all *ledgers) error {
		if gone, err := w.isGone(); gone || err != nil {
			return err
		}
		if *all == nil {
			*all = ledgers{}
		}
		ledger := (*all)[w.name]
		change(&ledger)
		(*all)[w.name] = ledger
		return nil
	})
}

// updateLedger does nothing for a run that has lost its workspace.
func (r *Run) updateLedger(change func(*Ledger)) error {
	writer, err := r.SettledWriter()
	if errors.Is(err, ErrUnbound) {
		return nil
	} else if err != nil {
		return err
	}
	return writer.updateLedger(change)
}

// Sign makes the writer's ledger, in the workspace that the run is bound to now, this run's.
func (r *Run) Sign() error {
	return r.updateLedger(func(ledger *Ledger) { ledger.Agent, ledger.Session, ledger.Trouble = r.Profile.Agent, r.id, "" })
}

// CountTurn adds a turn to the writer's ledger.
func (r *Run) CountTurn(took time.Duration) error {
	return r.updateLedger(func(ledger *Ledger) { ledger.Turns, ledger.Time = ledger.Turns+1, ledger.Time+took })
}

// End closes the run's session. A cause is kept for the user to see.
func (r *Run) End(cause error) error {
	var err error
	if cause != nil {
		err = r.updateLedger(func(ledger *Ledger) { ledger.Trouble = cause.Error() })
	}
	return errors.Join(err, r.Close())
}
