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
		{"Ask. There is no terminal, so a script plays you too. The writer has read the diff, and asks:",
			[][]string{{"list"}}},
		{"Answer. Each question comes with its code, and an answer is the writer's cue to act.",
			[][]string{{"next"}, {"yes", id(1)}}},
		{"You need not wait for the writer: answer on, and it follows.",
			[][]string{{"no", id(2)}, {"answer", id(4), "--option", "2"}, {"yes", id(5)}}},
		{"A proposal carries its change. No file is touched until you apply it, which settles it.",
			[][]string{{"diff", id(6)}, {"apply", id(6)}}},
		{"Check. See just what the writer did for one question.",
			[][]string{{"diff", id(1), "--work"}}},
		{"Go through the whole branch, and mark what you have read.",
			[][]string{{"review"}, {"viewed", "."}}},
		{"One question is left. When one is unclear, ask what it means.",
			[][]string{{"what", id(3)}}},
		{"It comes back in plainer words.",
			[][]string{{"next"}, {"yes", id(3)}}},
		{"The writer has edited a file that you had read. You are shown only what is new.",
			[][]string{{"diff", "--new"}, {"viewed", "."}}},
		{"Finish. Only you can settle a question. The decisions fit in a commit message.",
			[][]string{{"settle", "--finished"}, {"export", "--decided"}}},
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
	if err := stage.show(ctx, "ws", "finish", "--yes"); err != nil {
		return err
	}
	stage.say("Later, anyone can ask why a line is so.")
	return stage.show(ctx, "ws", "why", "login.go:10")
}
