package run

import (
	"cmp"
	"fmt"
	"slices"

	"git-ws/review"
	"git-ws/review/writers"
)

// startDelegates starts the delegates that the writer waits for, once for each part, if the user wants that.
// Coming reports whether one is at work on a part. Missing says which is not running, if any.
func (r *runner) startDelegates(writerView review.WriterView) (coming bool, missing string) {
	for _, part := range awaitedParts(writerView.Work()) {
		if part.State().Turn() != review.WritersTurn {
			continue // It waits for the user.
		}
		delegate := cmp.Or(part.HeldBy().Writer, part.For())
		if delegate == "" || delegate == writerView.Writer.Writer || slices.Contains(writerView.Others, delegate) {
			coming = true
			continue
		}
		switch started, err := r.startDelegate(delegate, part.ID()); {
		case started:
			coming = true
		case err != nil:
			missing = fmt.Sprintf("it waits for %s, which could not be started: %v", delegate, err)
		default:
			missing = fmt.Sprintf("it waits for %s, which is not running; start that with `git ws run %[1]s`", delegate)
		}
	}
	return coming, missing
}

// startDelegate tries once for each part, so that a delegate that fails or is stopped stays so.
func (r *runner) startDelegate(delegate review.WriterName, part review.ID) (started bool, err error) {
	if err, tried := r.triedFor[part]; tried {
		return false, err
	}
	var flags []string
	if r.Once {
		flags = []string{"--once"}
	}
	started, err = writers.AutoRun(r.Workspace, delegate, flags...)
	r.triedFor[part] = err
	return started, err
}

// awaitedParts returns the open parts of the questions, or where those wait for parts of their own, the latter.
func awaitedParts(questions []review.Heading) (awaited []review.Heading) {
	seen := map[review.ID]bool{} // A file that was edited by hand may have a cycle.
	var visit func(review.Heading) bool
	visit = func(whole review.Heading) (waits bool) {
		seen[whole.ID()] = true
		for _, part := range whole.Parts() {
			if !part.IsOpen() || seen[part.ID()] {
				continue
			}
			waits = true
			if !visit(part) {
				awaited = append(awaited, part)
			}
		}
		return waits
	}
	for _, question := range questions {
		visit(question)
	}
	return awaited
}
