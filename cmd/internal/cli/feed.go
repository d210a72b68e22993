package cli

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"git-ws/review"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// feed prints the writers' output log, and remembers how far it has got.
type feed struct {
	*printer
	app      *app
	ws       *workspace.Workspace
	snapshot *workspace.Snapshot
	// A question narrows it to what was done on that. A runner narrows it to its writer.
	question review.ID
	runner   writers.SessionInfo

	offset writers.OutputOffset
	above  writers.Output
	// told has each writer's last permission request that was printed.
	told map[review.WriterName]writers.PermissionID
}

// feedOfRunner starts at the end of the log, for a runner that has just begun.
func (a *app) feedOfRunner(ws *workspace.Workspace, name review.WriterName) (f *feed, err error) {
	f = &feed{app: a, ws: ws, runner: writers.SessionInfo{Writer: name}}
	if f.printer, err = a.printer(); err != nil {
		return nil, err
	}
	if err := f.read(); err != nil {
		return nil, err
	}
	sessions, err := writers.SessionsIn(ws)
	if err != nil {
		return nil, err
	}
	for _, session := range sessions {
		if session.Writer == name {
			f.runner = session
		}
	}
	if !a.json {
		f.flow(0, magenta.of(string(name)), dim.of(" is running in "+string(ws.Name())+". Ctrl-C stops it."))
	}
	_, err = f.next()
	return f, err
}

// follow prints what comes until the context ends, and then the rest. It returns early once nobody reads.
func (f *feed) follow(ctx context.Context) error {
	watching, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	changed := writers.NewSignal()
	go func() { fail(writers.Observe(watching, f.ws.Repo(), changed.Raise)) }()
	for {
		select {
		case <-changed:
			if err := f.catchUp(); err != nil || f.out.Flush() != nil { // The last Flush reports a failure.
				return err
			}
		case <-watching.Done():
			if ctx.Err() == nil {
				return context.Cause(watching)
			}
			return f.catchUp()
		}
	}
}

func (f *feed) catchUp() error {
	if err := f.read(); err != nil {
		return err
	}
	entries, err := f.next()
	if err == nil {
		err = f.print(f.own(entries))
	}
	if err != nil || f.app.json {
		return err
	}
	return f.tellRequests()
}

// read looks at the workspace again. A runner's is followed through a rename, and may be gone.
func (f *feed) read() error {
	sessions, err := writers.Sessions(f.ws.Repo())
	if err != nil {
		return err
	}
	name := f.ws.Name()
	for _, session := range sessions {
		if session.ID == f.runner.ID {
			name = cmp.Or(session.Workspace, name)
		}
	}
	var snapshot *workspace.Snapshot
	ws, err := f.ws.Repo().Select(string(name))
	if err == nil {
		snapshot, err = ws.Read()
	}
	if _, gone := errors.AsType[*workspace.UnknownError](err); gone && f.runner.Run {
		return nil
	}
	if err != nil {
		return err
	}
	f.ws, f.snapshot = ws, snapshot
	return nil
}

// next returns the entries that have not been read.
func (f *feed) next() ([]writers.Output, error) {
	entries, offset, err := writers.ReadOutput(f.ws, f.offset)
	if len(entries) > 0 { // The log is gone for a moment while its workspace is renamed.
		f.offset = offset
	}
	return entries, err
}

func (f *feed) concerns(writer review.WriterName, held review.ID) bool {
	return (f.runner.Writer == "" || writer == f.runner.Writer) && (f.question == "" || held == f.question)
}

// own keeps the entries that the feed is narrowed to.
func (f *feed) own(entries []writers.Output) []writers.Output {
	return slices.DeleteFunc(entries, func(entry writers.Output) bool { return !f.concerns(entry.Writer, entry.Held) })
}

func (f *feed) print(entries []writers.Output) error {
	if f.app.json {
		for _, entry := range entries {
			if err := f.app.printJSON(entry); err != nil {
				return err
			}
		}
		return nil
	}
	for _, line := range writers.FoldOutput(nil, entries) {
		if !line.Continues(f.above) {
			f.printTitle(line)
		}
		f.above = line
		f.output(line)
	}
	return nil
}

// printTitle names the writer of the lines that follow, and the question that it was on.
func (f *feed) printTitle(line writers.Output) {
	spans := []span{magenta.of(string(line.Writer))}
	if line.Held != "" {
		spans = append(spans, plain.of(" on "), yellow.of(string(line.Held)))
		if question, found := f.snapshot.Get(line.Held); found {
			spans = append(spans, bold.of("  "+shortTitle(question.Title())))
		}
	}
	f.flow(2, spans...)
}

func (f *feed) tellRequests() error {
	status, err := writers.StatusOf(f.ws, f.snapshot)
	if f.told == nil {
		f.told = map[review.WriterName]writers.PermissionID{}
	}
	for _, writer := range status.Asking() {
		if f.concerns(writer.Name, writer.Holds) && f.told[writer.Name] != writer.Permission.ID {
			f.told[writer.Name] = writer.Permission.ID
			f.request(writer)
			rememberRequests(f.ws, writer)
			f.flow(0, dim.of(howToPermit(f.ws.Name(), writer.Name)))
		}
	}
	return err
}

// output prints one line of the log.
func (p *printer) output(line writers.Output) {
	clock, words := dim.of("  "+line.Clock()+" "), dim.of(line.Words())
	switch {
	case line.IsCall():
		words.style = cyan
	case line.Kind == writers.Said:
		words.style = plain
	case line.Kind == writers.Remarked:
		words.style = yellow
	}
	outcome := red.of("  " + string(line.Outcome))
	switch line.Outcome {
	case "":
		outcome.text = ""
	case writers.CallAllowed:
		outcome.style = green
	case writers.CallPrompted:
		outcome.style = yellow
	default:
	}
	p.flow(len(clock.text), clock, words, outcome)
}
