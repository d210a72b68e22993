package reports

import (
	"iter"
	"time"

	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// Log is the result of log.
type Log struct {
	Log []Moment `json:"log"`
}

// Moment is one commit of the history.
type Moment struct {
	Commit review.Hash `json:"commit"`
	At     string      `json:"at"`
	By     string      `json:"by"`
	Act    review.Verb `json:"act"`
	IDs    []review.ID `json:"ids"`
	Text   string      `json:"text"`
}

// MomentOf words a commit.
func MomentOf(moment view.Moment) Moment {
	return Moment{
		Commit: moment.Commit, At: moment.At.UTC().Format(time.RFC3339), By: moment.By,
		Act: moment.Event.Verb, IDs: append([]review.ID{}, moment.Event.IDs...), Text: moment.Words(),
	}
}

// LogOf reads a history to its end.
func LogOf(moments iter.Seq2[view.Moment, error]) (Log, error) {
	log := Log{[]Moment{}}
	for moment, err := range moments {
		if err != nil {
			return log, err
		}
		log.Log = append(log.Log, MomentOf(moment))
	}
	return log, nil
}

// LogQuery narrows a history. The zero value has all of it.
type LogQuery struct {
	// Most limits the number of moments, unless it is 0.
	Most uint

	id review.ID
	// unknown is the error to give if the history does not have the id either.
	unknown error
}

// About narrows it to one heading, which may have been dropped.
func (q *LogQuery) About(snapshot *workspace.Snapshot, id review.ID) error {
	heading, err := snapshot.Find(id)
	switch {
	case err == nil:
		q.id = heading.ID()
	case review.ReasonOf(err) == review.UnknownID && id != "":
		q.id, q.unknown = id, err
	default:
		return err
	}
	return nil
}

// Narrow is [LogQuery.Run] with no limit, and no error if nothing concerns the query.
func (q LogQuery) Narrow(history iter.Seq2[view.Moment, error]) iter.Seq2[view.Moment, error] {
	return LogQuery{id: q.id}.Run(history)
}

// Run yields the first moments of a history that concern the query.
func (q LogQuery) Run(history iter.Seq2[view.Moment, error]) iter.Seq2[view.Moment, error] {
	return func(yield func(view.Moment, error) bool) {
		var count uint
		for moment, err := range history {
			if err == nil && q.id != "" && !moment.Event.Concerns(q.id) {
				continue
			}
			count++
			if !yield(moment, err) || count == q.Most {
				return
			}
		}
		if count == 0 && q.unknown != nil {
			yield(view.Moment{}, q.unknown)
		}
	}
}
