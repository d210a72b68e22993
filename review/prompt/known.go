package prompt

import (
	"slices"
	"strings"

	"git-ws/review"
)

// The topics on which a writer is told the same thing only once in a context.
const (
	goalTopic    = "goal"
	holdingTopic = "holding"
	takingTopic  = "taking"
	closingTopic = "closing"
)

// Terse returns a reader that leaves out what the writer knows. A listing that
// the writer asks for, or that starts its turn, is never terse.
func (r Reader) Terse() Reader {
	r.terse = true
	return r
}

// once returns a text, unless the reader is terse and that was the last text on the topic.
func (r Reader) once(topic, text string) string {
	knows, digest := &r.Record.Knows, review.DigestOf(text)
	if knows.Context == "" {
		return text
	}
	if r.terse && knows.Advice[topic] == digest {
		return ""
	}
	if knows.Advice == nil {
		knows.Advice = map[string]review.Digest{}
	}
	knows.Advice[topic] = digest
	return text
}

// onceWhileAny is once for a text that may be empty. A writer that was told an earlier one then hears that it is gone.
func (r Reader) onceWhileAny(topic, text, gone string) string {
	if text != "" {
		return r.once(topic, text)
	}
	if _, knewSome := r.Record.Knows.Advice[topic]; knewSome {
		delete(r.Record.Knows.Advice, topic)
		return gone
	}
	return ""
}

func knownLines(question review.Heading, under []string) review.KnownLines {
	return review.KnownLines{Count: 1 + len(under), Digest: review.DigestOf(question.Title() + "\n" + strings.Join(under, "\n"))}
}

// newLines returns those of the lines under a question that are new to the writer.
// If anything has changed or gone from the ones that it knows, that is all of them.
func (r Reader) newLines(question review.Heading, under []string) (fresh []string, knowsRest bool) {
	known := r.Record.Knows.Rows[question.ID()]
	count := known.Count - 1
	if count < 0 || count > len(under) || knownLines(question, under[:count]) != known ||
		count < len(under) && strings.HasPrefix(under[count], entryIndent) {
		return under, false
	}
	return under[count:], true
}

func (r Reader) noteKnown(question review.Heading) {
	knows := &r.Record.Knows
	if knows.Context == "" || !question.IsQuestion() {
		return
	}
	if knows.Rows == nil {
		knows.Rows = map[review.ID]review.KnownLines{}
	}
	knows.Rows[question.ID()] = knownLines(question, r.linesUnder(question))
}

func (r Reader) knowsAll(question review.Heading) bool {
	fresh, knowsRest := r.newLines(question, r.linesUnder(question))
	return knowsRest && len(fresh) == 0
}

// NoteWritten records that the writer knows what its own write made of the workspace before it.
func (r Reader) NoteWritten(before *review.Workspace, event review.Event) {
	if r.Record.Knows.Context == "" {
		return
	}
	for _, question := range r.Workspace.GetAll(slices.Concat(event.IDs, event.Related)) {
		if earlier, existed := before.Get(question.ID()); !existed || r.knowsAll(earlier) {
			r.noteKnown(question)
		}
		if event.Verb == review.Planned {
			r.NotePlanKnown(question.ID(), question.Body().Plan)
		}
	}
	if before.Goal() != r.Workspace.Goal() {
		r.once(goalTopic, r.goal())
	}
}
