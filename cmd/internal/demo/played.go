package demo

import (
	"context"
	"fmt"

	"git-ws/review"
)

// playUser plays the user's side. It lets the writer catch up after each scene, so that each run reads alike.
func playUser(ctx context.Context, stage *stage) error {
	if err := stage.await(ctx, writerIsIdle); err != nil {
		return err
	}
	questions, err := stage.list(ctx, "--state", string(review.Refine))
	if err != nil {
		return err
	}
	if len(questions) != len(script()) {
		return fmt.Errorf("the writer asked %d questions, but %d wait for an answer", len(script()), len(questions))
	}
	id := func(number int) string { return string(questions[number-1].ID) }

	scenes := []struct {
		caption  string
		commands [][]string
	}{
		{"There is no terminal, so a script plays you too. The writer has read the diff, and asks:",
			[][]string{{"list"}}},
		{"Each question comes with its code. An answer is the writer's cue to act.",
			[][]string{{"next"}, {"yes", id(1)}}},
		{"It has made the change. See what that was, before you agree.",
			[][]string{{"diff", id(1), "--since"}}},
		{"You need not wait for the writer: answer on, and it follows.",
			[][]string{{"no", id(2)}, {"answer", id(4), "--option", "2"}, {"yes", id(5)}}},
		{"A proposal carries its change. No file is touched until you apply it.",
			[][]string{{"diff", id(6)}, {"apply", id(6)}}},
		{"When a question is unclear, ask what it means.",
			[][]string{{"what", id(3)}}},
		{"It comes back in plainer words.",
			[][]string{{"next"}, {"yes", id(3)}}},
		{"The writer says that it has finished. Only you can settle a question.",
			[][]string{{"settle", "--finished"}, {"status"}}},
	}
	for _, scene := range scenes {
		stage.say(scene.caption)
		for _, command := range scene.commands {
			if err := stage.show(ctx, append([]string{"ws"}, command...)...); err != nil {
				return err
			}
		}
		if err := stage.await(ctx, writerIsIdle); err != nil {
			return err
		}
	}
	return nil
}
