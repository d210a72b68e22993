package writers

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/place"
	"git-ws/review/prompt"
	"git-ws/review/workspace"
)

// Draft is a question or a fact as a writer gives it, before its places are read.
type Draft struct {
	// ID names the heading to rewrite; with none, one is added.
	ID        review.ID
	Label     string
	Note      []string
	Options   []string
	Places    []place.Request
	Addresses []review.Address
	Revspec   string
	Priority  review.Priority
	Fields    review.TypedValues
}

// Question is a draft with an act to take on it, as the writer spelled that.
type Question struct {
	Draft
	Step string
}

// Fact is a draft that may be about a question.
type Fact struct {
	Draft
	About review.ID
}

// Ask adds or rewrites a question. Step is an act to take with it, as the writer spelled it.
func (w *Writer) Ask(draft Draft, step string) (Reply, error) {
	return w.AskAll([]Question{{draft, step}}, "")
}

// AskAll writes questions in one commit, all or none, and with them a goal if there is none.
func (w *Writer) AskAll(questions []Question, goal string) (Reply, error) {
	return w.write(func() (write workspace.Write, _ error) {
		batch := review.Batch{Goal: goal}
		for _, question := range questions {
			step, err := review.ParseStep(question.Step)
			if err != nil {
				return write, err
			}
			wording, err := w.wording(question.Draft, &write.Pinned)
			if err != nil {
				return write, err
			}
			batch.Acts = append(batch.Acts, review.Ask{ID: question.ID, Wording: wording, Step: step})
		}
		write.Act = batch
		return write, nil
	})
}

// Tell adds or rewrites a fact, which may be about a question.
func (w *Writer) Tell(draft Draft, about review.ID) (Reply, error) {
	return w.TellAll([]Fact{{draft, about}})
}

// TellAll writes facts in one commit, all or none.
func (w *Writer) TellAll(facts []Fact) (Reply, error) {
	return w.write(func() (write workspace.Write, _ error) {
		var batch review.Batch
		for _, fact := range facts {
			wording, err := w.wording(fact.Draft, &write.Pinned)
			if err != nil {
				return write, err
			}
			batch.Acts = append(batch.Acts, review.Tell{ID: fact.ID, Wording: wording, About: fact.About})
		}
		write.Act = batch
		return write, nil
	})
}

// ThenNext returns a writer that takes up its next question after any write that leaves it holding none.
func (w *Writer) ThenNext() *Writer {
	eager := *w
	eager.takesNext = true
	return &eager
}

// wording reads a draft's places, and adds the code that they pin to all.
func (w *Writer) wording(draft Draft, all *place.Pinned) (review.Wording, error) {
	var kept review.Change
	if draft.ID != "" && draft.Revspec == "" {
		snapshot, err := w.Workspace.Read()
		if err != nil {
			return review.Wording{}, err
		}
		if heading, err := snapshot.Accepted().Find(draft.ID); err == nil { // The act refuses a bad id, with the other items' faults.
			kept = heading.Change()
		}
	}
	anchors, pinned, err := code.Anchor(w.repo, draft.Revspec, kept, draft.Places)
	all.Add(pinned)
	return review.Wording{
		Label: draft.Label, Note: draft.Note, Options: draft.Options, Addresses: draft.Addresses, Anchors: anchors, Priority: draft.Priority,
		Fields: draft.Fields,
	}, err
}

func (w *Writer) write(prepare func() (workspace.Write, error)) (Reply, error) {
	var reply Reply
	by, err := w.actor()
	if err != nil {
		return Reply{}, err
	}
	var held review.ID // before the write, or else after it
	var taken review.Event
	text, err := w.respond(func(reader *prompt.Reader) (string, error) {
		held = reader.Record.Held.ID
		write, err := prepare()
		if err != nil {
			return "", err
		}
		if reply.Committed, err = w.commit(reader, by, write); err != nil {
			return "", err
		}
		held, reply.Receipt = cmp.Or(held, reader.Record.Held.ID), w.receipt(write.Act, reply.Committed, reader.Workspace.DeniedFiles())
		var failure string
		if taken, err = w.takeNext(reader, by, reply.Event.IDs); err != nil {
			failure = prompt.NotTakenUp(err)
		}
		next, err := reader.AfterWrite(slices.Concat(reply.Event.IDs, taken.IDs)...)
		if err != nil {
			return "", err
		}
		reply.News, err = reader.Update()
		return prompt.Paragraphs(reply.Receipt, failure, next, reply.News), err
	})
	w.logAct(held, reply.Event, err)
	for _, id := range taken.IDs {
		w.logAct(id, taken, nil)
	}
	reply.Text = text
	return reply, err
}

// commit makes a write, and moves the reader on to what that leaves.
func (w *Writer) commit(reader *prompt.Reader, by review.Actor, write workspace.Write) (workspace.Committed, error) {
	write.By, write.Record, write.Others = by, reader.Record, reader.Others
	committed, err := w.Workspace.Commit(write)
	if err == nil {
		reader.Workspace = committed.Workspace.Accepted()
		reader.NoteWritten(committed.Before.Accepted(), committed.Event)
	}
	return committed, err
}

// takeNext takes up the next question in a commit of its own, as if the writer had made a second call.
func (w *Writer) takeNext(reader *prompt.Reader, by review.Actor, written []review.ID) (review.Event, error) {
	if !w.takesNext {
		return review.Event{}, nil
	}
	next := slices.DeleteFunc(reader.Next(), func(question review.Heading) bool { return slices.Contains(written, question.ID()) })
	if _, holds := reader.Held(); holds || len(next) == 0 || !reader.CanGoOn() {
		return review.Event{}, nil
	}
	committed, err := w.commit(reader, by, workspace.Write{Act: review.TakeStep{ID: next[0].ID(), Step: review.Work}})
	return committed.Event, err
}

// receipt says what an act wrote, item by item. It quotes no file that is denied.
func (w *Writer) receipt(act review.Act, committed workspace.Committed, denied func(path string) bool) string {
	if tour, isTour := act.(review.SetTour); isTour {
		return prompt.Receipt(committed.Event, toQuote(tour.Anchors.Found, 1, denied)) // One line is enough for a wrong number to show.
	}
	batch, _ := act.(review.Batch)
	if len(batch.Acts) == 0 {
		return prompt.Receipt(committed.Event, nil)
	}
	var receipts []string
	var asked []review.Anchor
	for i, item := range batch.Acts {
		var anchors []review.Anchor
		switch item := item.(type) {
		case review.Ask:
			anchors = item.Wording.Anchors.Found
		case review.Tell:
			anchors = item.Wording.Anchors.Found
		}
		anchors = toQuote(anchors, math.MaxInt, denied)
		receipts = append(receipts, prompt.Receipt(committed.Items[i], anchors))
		if committed.Items[i].Verb == review.Asked {
			asked = append(asked, anchors...)
		}
	}
	return prompt.Paragraphs(strings.Join(receipts, "\n"), w.decidedAt(asked))
}

// toQuote returns the anchors with at most some lines each, and with none of a file that is denied.
func toQuote(anchors []review.Anchor, most int, denied func(path string) bool) []review.Anchor {
	anchors = slices.Clone(anchors)
	for i, anchor := range anchors {
		if anchors[i].Lines = anchor.Lines[:min(len(anchor.Lines), most)]; denied(anchor.Place.Path) {
			anchors[i].Lines = nil
		}
	}
	return anchors
}
