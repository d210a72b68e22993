package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"git-ws/review/editing"
	"git-ws/review/view"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// watchFile keeps a file in step with the workspace until it is interrupted.
func (a *app) watchFile(ctx context.Context, path string) (err error) {
	ws, p, err := a.beforeWriting()
	if err != nil {
		return err
	}
	if _, err := ws.Repo().User(); err != nil { // before anything is typed
		return err
	}

	ctx, stop := untilStopped(ctx)
	defer stop()
	mirror, err := editing.OpenMirror(ws, path, writers.Urgency(a.now), func(news editing.News) { a.reportSave(p, ws, news) })
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, mirror.Close()) }()

	if a.json {
		err = a.printJSON(field("file", mirror.Path))
	} else {
		p.line(plain.of(mirror.Path))
	}
	if err = errors.Join(err, a.out.Flush()); err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "Open that in your editor. It is kept in step with %s until you press Ctrl-C.\n", view.Safe(string(ws.Name())))
	err = mirror.Run(ctx)
	if _, isGone := errors.AsType[*workspace.UnknownError](err); isGone {
		return withHint(fmt.Errorf("workspace %s was renamed or deleted, so the file is no longer watched", ws.Name()),
			"`git ws status` lists the workspaces. Start `git ws edit --watch` again, and open the file that it names.")
	}
	return err
}

func (a *app) reportSave(p *printer, ws *workspace.Workspace, news editing.News) {
	var err error
	switch {
	case news.Restored:
		fmt.Fprintln(os.Stderr, "The file was deleted or emptied, and is written again. Nothing was dropped.")
	case news.Refused != nil:
		err = withHint(news.Refused, "What you saved is left as it is. The next save is tried again.")
	default:
		if news.KeptEarlier {
			warn("this save lacks a change that an earlier one made, and that change stays. To take it back, reload the file first.")
		}
		err = a.printReceipt(p, ws, *news.Merged)
		_ = a.out.Flush() // Saves are merged with nobody reading. The last Flush reports a failure.
	}
	report(os.Stderr, nil, err)
}
