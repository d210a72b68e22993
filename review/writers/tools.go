package writers

import (
	"errors"

	"git-ws/review"
	"git-ws/review/prompt"
	"git-ws/review/workspace"
)

// Reply is the answer to a writer's write.
type Reply struct {
	workspace.Committed
	// Receipt says what was written. Text adds what a model should do next.
	Receipt, Text string
	// News is the part of Text that says what the user has done to the held question. It is told only once.
	News string
}

// RefusedError is a refusal as a model reads it, with the call to make instead.
type RefusedError struct {
	Text  string
	Cause error
}

func (e *RefusedError) Error() string { return e.Text }

func (e *RefusedError) Unwrap() error { return e.Cause }

// List returns the listing of what is the writer's now.
func (w *Writer) List() (string, error) {
	return w.respond(func(reader *prompt.Reader) (string, error) { return listing(*reader) })
}

func listing(reader prompt.Reader) (string, error) {
	news := reader.Headline() // the listing itself shows the question
	text, err := reader.Listing()
	return prompt.Paragraphs(text, news), err
}

// ListAll returns one page of the listing of every heading, from page 1.
func (w *Writer) ListAll(page int) (string, error) {
	return w.respond(func(reader *prompt.Reader) (string, error) { return reader.Everything(page) })
}

// Step takes an act, as the writer spelled it, on a question.
func (w *Writer) Step(id review.ID, step, result string) (Reply, error) {
	return w.write(func() (workspace.Write, error) {
		parsed, err := review.ParseStep(step)
		return workspace.Write{Act: review.TakeStep{ID: id, Step: parsed, Result: result}}, err
	})
}

// Remove deletes a settled question, an unpinned fact or a writer's entry.
func (w *Writer) Remove(id review.ID) (Reply, error) {
	return w.write(func() (workspace.Write, error) { return workspace.Write{Act: review.Delete{ID: id}}, nil })
}

// Delegate hands a part of the held question to another writer.
func (w *Writer) Delegate(to review.WriterName, label string, note []string) (Reply, error) {
	reply, err := w.write(func() (workspace.Write, error) {
		profile, err := w.Profile()
		return workspace.Write{Act: review.Delegate{To: to, Wording: review.Wording{Label: label, Note: note}, Delegates: profile.Delegates}}, err
	})
	if err == nil && w.state.Run == nil { // A runner does this itself, since all that its agent starts ends with that.
		err = startDelegate(w.Workspace, to)
	}
	return reply, err
}

// SetShared sets a shared value, if the user's settings give the writer its key.
func (w *Writer) SetShared(shared review.Shared) (Reply, error) {
	return w.write(func() (workspace.Write, error) {
		profile, err := w.Profile()
		return workspace.Write{Act: review.SetShared{Values: []review.Shared{shared}, Allowed: profile.Sets}}, err
	})
}

// respond runs one call of a writer, and adds to the reply or the refusal
// whatever else it has yet to hear, and the briefing if that is owed.
func (w *Writer) respond(call func(*prompt.Reader) (string, error)) (string, error) {
	var text string
	callErr := w.WithView(func(reader *prompt.Reader) error {
		loss := reader.LostQuestion() // before the call, which may take up another question
		reply, err := call(reader)
		if refusal := review.RefusalIn(err); refusal != nil {
			return &RefusedError{Text: prompt.Paragraphs(reader.Refusal(refusal), loss), Cause: err}
		} else if err != nil {
			return err
		}
		urgent, err := reader.Urgent()
		text = prompt.Paragraphs(reply, loss, urgent, reader.OwedPlans(func(string) bool { return true }))
		return err
	})
	refused, isRefusal := errors.AsType[*RefusedError](callErr)
	if w.session == nil || callErr != nil && !isRefusal {
		return text, callErr
	}
	briefing, err := w.OwedBriefing(func(string) bool { return true })
	if err != nil {
		return "", errors.Join(callErr, err)
	}
	if isRefusal {
		refused.Text = prompt.Paragraphs(refused.Text, briefing)
		return "", refused
	}
	return prompt.Paragraphs(text, briefing), nil
}
