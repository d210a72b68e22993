package demo

import (
	"context"
	"errors"
	"strings"
	"time"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/review"
	"git-ws/review/prompt"
)

// writer is the scripted agent. Like a real one, it knows of the workspace only what its tools return.
type writer struct {
	stage  *stage
	client *mcpclient.Client
	topics map[review.ID]*topic
	// pace is how long it takes over a question.
	pace time.Duration
}

// visiblePace lets a person see the writer at work, and get ahead of it.
const visiblePace = 700 * time.Millisecond

func startWriter(ctx context.Context, stage *stage) (*writer, error) {
	client, err := mcpclient.Start(ctx, mcpclient.Options{
		Binary: stage.binary, Dir: stage.dir, Env: stage.env, Flags: []string{"-w", branch}, Name: "script",
	})
	return &writer{stage: stage, client: client, topics: map[review.ID]*topic{}}, err
}

// review reads the branch, and asks all its questions.
func (w *writer) review(ctx context.Context) error {
	if _, err := w.client.Do(ctx, prompt.DiffTool, mcpclient.Args{"revspec": revspec}); err != nil {
		return err
	}
	for _, topic := range script() {
		id, err := w.open(ctx, topic)
		if err != nil {
			return err
		}
		w.topics[id] = topic
		if topic.aside != (fact{}) {
			if err := w.tell(ctx, id, topic.aside); err != nil {
				return err
			}
		}
	}
	return nil
}

// open brings a topic up, as a question or as a proposal.
func (w *writer) open(ctx context.Context, topic *topic) (review.ID, error) {
	if !topic.patched {
		return w.ask(ctx, topic, topic.label, mcpclient.Args{"revspec": revspec})
	}
	edit := mcpclient.Args{"action": "edit", "file": topic.file, "old": topic.code, "new": topic.choices[0].code}
	result, err := w.client.Do(ctx, prompt.ProposeTool, mcpclient.Args{"label": topic.label, "note": []string{topic.why}, "actions": []mcpclient.Args{edit}})
	return result.ID(), err
}

func (w *writer) ask(ctx context.Context, topic *topic, label string, args mcpclient.Args) (review.ID, error) {
	args["label"], args["note"] = label, []string{topic.why}
	if topic.offered {
		args["options"] = topic.answers()
	}
	if err := w.point(args, topic.file, topic.code); err != nil {
		return "", err
	}
	result, err := w.client.Do(ctx, prompt.QuestionTool, args)
	return result.ID(), err
}

func (w *writer) tell(ctx context.Context, about review.ID, fact fact) error {
	args := mcpclient.Args{"label": fact.label, "note": []string{fact.note}, "about": about}
	if fact.code != "" {
		if err := w.point(args, w.topics[about].file, fact.code); err != nil {
			return err
		}
	}
	_, err := w.client.Do(ctx, prompt.FactTool, args)
	return err
}

// point adds the place where some code is now to a call's arguments.
func (w *writer) point(args mcpclient.Args, file, code string) error {
	content, err := w.stage.read(file)
	before, _, found := strings.Cut(content, code)
	args["file"] = file
	if found {
		args["line"] = 1 + strings.Count(before, "\n")
	}
	return err
}

// runBeside keeps the writer at work for as long as the user's side runs.
func (w *writer) runBeside(ctx context.Context, user func(context.Context) error) error {
	const patience = time.Minute
	ctx, stop := context.WithCancel(ctx)
	failure := make(chan error)
	go func() {
		var err error
		for err == nil {
			err = w.work(ctx, patience)
		}
		if w.stage.isFinished(ctx) { // That unbinds the writer, and the user may read on.
			<-ctx.Done()
		}
		if ctx.Err() != nil {
			err = nil // It was stopped.
		}
		stop()
		failure <- err
	}()
	userErr := user(ctx)
	stop()
	if err := <-failure; err != nil {
		return err
	}
	return userErr
}

// work takes up one question after another, until none comes within its patience.
func (w *writer) work(ctx context.Context, patience time.Duration) error {
	// The user may answer, settle or drop a question at any moment, so a refusal only
	// means that the listing must be read again. Many in a row mean a fault in the script.
	const mostRefusals = 10
	for refusals := 0; ; {
		listing, err := w.client.Do(ctx, prompt.WaitTool, mcpclient.Args{"seconds": patience.Seconds()})
		if err != nil {
			return err
		}
		next, found := firstRow(listing.Text)
		if !found {
			return nil
		}
		switch err := w.takeUp(ctx, next.id); {
		case err == nil:
			refusals = 0
		case errors.Is(err, mcpclient.ErrRefused) && refusals < mostRefusals:
			refusals++
		default:
			return err
		}
	}
}

func (w *writer) takeUp(ctx context.Context, id review.ID) error {
	if err := w.step(ctx, id, review.Work, ""); err != nil {
		return err
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(w.pace):
	}
	listing, err := w.client.Do(ctx, prompt.ListTool, nil)
	if err != nil {
		return err
	}
	if question, _ := firstRow(listing.Text); question.id == id {
		return w.respond(ctx, question)
	}
	w.stage.report("%s is no longer mine, so I stopped.", id)
	return nil
}

func (w *writer) step(ctx context.Context, id review.ID, step review.Step, result string) error {
	_, err := w.client.Do(ctx, prompt.StateTool, mcpclient.Args{"id": id, "act": step, "result": result})
	return err
}

// row is a question of the writer's, as the listing gives it.
type row struct {
	id review.ID
	// said is the user's last answer, or else the title.
	said string
}

func firstRow(listing string) (first row, found bool) {
	for line := range strings.Lines(listing) {
		line = strings.TrimSuffix(line, "\n")
		head, text, _ := strings.Cut(line, " — ")
		words := strings.Fields(head)
		switch {
		case found && !strings.HasPrefix(line, " "):
			return first, true
		case found:
			if answer, isAnswer := strings.CutPrefix(text, "me: "); isAnswer && len(words) == 1 {
				first.said = answer
			}
		case len(words) > 1 && (words[0] == review.Todo.Word() || words[0] == review.Working.Word()):
			first, found = row{id: review.ID(words[1]), said: text}, true
		}
	}
	return first, found
}
