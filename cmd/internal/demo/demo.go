// Package demo holds a review in a throwaway repository, between a scripted writer
// that talks to the real MCP server and a user at the real UI or commands.
package demo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"git-ws/cmd/internal/service"
)

const introduction = `This is a review of the branch ` + branch + `, in a throwaway repository.
The writer is a script, not a model, but it calls the real MCP server and really edits the code.
`

// Run plays the demo, and removes all that it made, even when it is interrupted.
func Run(ctx context.Context, opts service.Demo) (err error) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	defer stop()
	home, err := os.MkdirTemp("", "git-ws-demo-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(home)) }()

	err = play(ctx, home, opts)
	return cmp.Or(context.Cause(ctx), err) // A signal fails every child too, which is no news.
}

func play(ctx context.Context, home string, opts service.Demo) (err error) {
	stage, err := newStage(home, opts)
	if err != nil {
		return err
	}
	fmt.Fprint(opts.Out, introduction)
	if err := stage.makeProject(ctx); err != nil {
		return err
	}
	title := goal
	if opts.Interactive { // The UI covers the introduction, but always shows the goal.
		title = "(Demo: the writer is a script.) " + goal
	}
	if _, err := stage.output(ctx, "ws", "new", "--goal", title); err != nil {
		return err
	}
	writer, err := startWriter(ctx, stage)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, writer.client.Close()) }()
	if err := writer.review(ctx); err != nil {
		return err
	}

	user := func(ctx context.Context) error { return playUser(ctx, stage) }
	if opts.Interactive {
		user = func(ctx context.Context) error { return openUI(ctx, stage, opts.In) }
		writer.pace = visiblePace
	}
	if err := writer.runBeside(ctx, user); err != nil {
		return err
	}
	return showOutcome(ctx, stage)
}

const farewell = `The throwaway repository is now removed. To do this on a branch of your own, with a real agent:
    git ws setup claude              # or codex, copilot, gemini, opencode
    claude "/ws review this branch"
    git ws                           # in another terminal: answer
    git ws review                    # and read the change`

func showOutcome(ctx context.Context, stage *stage) error {
	stage.say("Every step was a commit on a ref of its own, which plain git reads. The last few:")
	if err := stage.show(ctx, "log", "-4", "--reverse", "--format=%h %<(6)%an %s", "workspaces/"+branch); err != nil {
		return err
	}
	stage.say(farewell)
	return nil
}
