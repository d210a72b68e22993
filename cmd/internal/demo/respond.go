package demo

import (
	"context"
	"errors"
	"slices"
	"strings"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/review"
)

const todoFile = "TODO.md"

// respond does what the user's last words call for, and hands the held question back.
func (w *writer) respond(ctx context.Context, question row) error {
	topic, scripted := w.topics[question.id]
	asksWhat := question.said == "?" || strings.HasSuffix(question.said, `" ?`)
	switch {
	case asksWhat && scripted && !topic.explained:
		return w.explain(ctx, question.id, topic)
	case asksWhat:
		return w.handBack(ctx, question.id, review.HandOver, "I am a script, and have no more to say on this.")
	case !scripted:
		return w.noteDown(ctx, question)
	case topic.patched:
		return w.acknowledge(ctx, question, topic)
	}
	answers := topic.answers()
	picked := slices.Index(answers, strings.ToLower(strings.Trim(question.said, " .!")))
	if picked < 0 {
		return w.handBack(ctx, question.id, review.HandOver, "I am a script, and only understand: "+strings.Join(answers, ", ")+", ?")
	}
	if err := w.edit(topic, topic.choices[picked].code); err != nil {
		return err
	}
	return w.finish(ctx, question.id, topic.choices[picked].result)
}

// acknowledge takes in what has become of a proposal. There is nothing to edit.
func (w *writer) acknowledge(ctx context.Context, question row, topic *topic) error {
	switch outcome, _, _ := strings.Cut(question.said, " the proposal"); outcome {
	case string(review.Applied):
		return w.finish(ctx, question.id, topic.choices[0].result)
	case string(review.Rejected), string(review.Reverted):
		return w.finish(ctx, question.id, topic.choices[1].result)
	case "could not apply":
		return w.finish(ctx, question.id, "The file has changed under my proposal, so I leave it as you have it.")
	}
	return w.handBack(ctx, question.id, review.HandOver, "I am a script, and only understand: apply, reject, revert, ?")
}

func (t *topic) answers() []string {
	answers := make([]string, len(t.choices))
	for i, choice := range t.choices {
		answers[i] = choice.answer
	}
	return answers
}

func (w *writer) explain(ctx context.Context, id review.ID, topic *topic) error {
	if err := w.tell(ctx, id, topic.explanation); err != nil {
		return err
	}
	topic.explained = true
	if _, err := w.ask(ctx, topic, topic.clearer, mcpclient.Args{"id": id}); err != nil {
		return err
	}
	w.stage.report("%s: Explained in a linked fact, and asked again.", id)
	return nil
}

// edit replaces a topic's code, whatever an earlier answer made of it.
func (w *writer) edit(topic *topic, code string) error {
	content, err := w.stage.read(topic.file)
	if err != nil {
		return err
	}
	content = strings.Replace(content, topic.code, code, 1)
	topic.code = code
	return w.stage.write(topic.file, content)
}

// noteDown is all that a script can do for a user's own subject.
func (w *writer) noteDown(ctx context.Context, subject row) error {
	content, err := w.stage.read(todoFile)
	if err != nil {
		return err
	}
	if err := w.stage.write(todoFile, content+"- "+subject.said+"\n"); err != nil {
		return err
	}
	return w.finish(ctx, subject.id, "A script cannot do that, so I wrote it down in "+todoFile+".")
}

// finish closes in two steps. The first is always refused, with the question whether it is sure.
func (w *writer) finish(ctx context.Context, id review.ID, result string) error {
	if err := w.step(ctx, id, review.Close, ""); !errors.Is(err, mcpclient.ErrRefused) {
		return err
	}
	return w.handBack(ctx, id, review.CloseForSure, result)
}

func (w *writer) handBack(ctx context.Context, id review.ID, step review.Step, result string) error {
	if err := w.step(ctx, id, step, result); err != nil {
		return err
	}
	w.stage.report("%s: %s", id, result)
	return nil
}
