package demo

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

const keys = "[y]es  [n]o  [?] what  [1-9] option  [d]rop  [q]uit  +TEXT raises a subject; other text answers"

// promptUser lets a person work down the walk, until nothing is left or they quit.
func promptUser(ctx context.Context, stage *stage, in io.Reader) error {
	lines := bufio.NewScanner(in)
	for {
		err := stage.await(ctx, func(status workspace.Status) bool { return status.Counts.ForUser() > 0 || writerIsIdle(status) })
		if err != nil {
			return err
		}
		walk, err := stage.list(ctx, "--mine")
		if err != nil || len(walk) == 0 {
			return err
		}
		heading := walk[0]
		fmt.Fprintln(stage.out)
		if err := stage.show(ctx, "ws", "show", string(heading.ID)); err != nil {
			return err
		}
		fmt.Fprintf(stage.out, "\n%s\n> ", keys)

		typed := make(chan bool, 1) // A read cannot be interrupted, so it is left behind when the context ends.
		go func() { typed <- lines.Scan() }()
		select {
		case <-ctx.Done():
			return ctx.Err()
		case more := <-typed:
			if !more || strings.TrimSpace(lines.Text()) == "q" {
				return lines.Err()
			}
		}
		if command := commandFor(strings.TrimSpace(lines.Text()), heading); command != nil {
			if err := stage.show(ctx, append([]string{"ws"}, command...)...); err != nil {
				fmt.Fprintln(stage.out, err) // A refusal, such as of an option that is not there.
			}
		}
	}
}

func commandFor(typed string, heading view.Heading) []string {
	id := string(heading.ID)
	switch {
	case heading.Kind == review.FactKind && (typed == "" || typed == "y"):
		return []string{"read", id}
	case typed == "":
		return nil
	case typed[0] == '+':
		return []string{"raise", "--", strings.TrimSpace(typed[1:])}
	case len(typed) == 1 && "1" <= typed && typed <= "9":
		return []string{"answer", id, "--option", typed}
	}
	if verb, isKey := map[string]string{"y": "yes", "yes": "yes", "n": "no", "?": "what", "d": "drop"}[typed]; isKey {
		return []string{verb, id}
	}
	return []string{"answer", id, "--", typed}
}
