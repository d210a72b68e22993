package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

func (a *app) writersCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "writers",
		Short:   "List the writers, with their state, turns and time",
		Long:    "It lists those that are running, have worked here, or are set up in git config.",
		Example: "git ws writers",
		Args:    takes(),
		RunE:    func(*cobra.Command, []string) error { return a.listWriters() },
	})
}

// writers returns those of the workspace that the command means.
func (a *app) writers() (*workspace.Workspace, []workspace.WriterInfo, error) {
	ws, err := a.workspace()
	if err != nil {
		return nil, nil, err
	}
	status, err := currentStatus(ws)
	if err != nil {
		return nil, nil, err
	}
	writers, err := ws.Writers(status)
	return ws, writers, err
}

func (a *app) listWriters() error {
	ws, writers, err := a.writers()
	if err != nil {
		return err
	}
	if a.json {
		return a.printJSON(struct {
			Workspace workspace.Name         `json:"workspace"`
			Writers   []workspace.WriterInfo `json:"writers"`
		}{ws.Name(), writers})
	}
	p, err := a.printer()
	if err != nil {
		return err
	}
	if len(writers) == 0 {
		p.flow(0, plain.of("No writer has worked here, and none is set up. Start one with `git ws run`."))
	}
	width := 0
	for _, writer := range writers {
		width = max(width, len(writer.Name)+2)
	}
	for _, writer := range writers {
		p.writer(ws.Name(), writer.WriterStatus, fmt.Sprintf("%-*s", width, writer.Name))
		var agent, effort string
		if writer.Agent != writer.Name {
			agent = "agent " + string(writer.Agent)
		}
		if writer.Turns > 0 {
			effort = writer.Effort().String()
		}
		if notes := strings.TrimPrefix(noted(effort, agent, writer.Description), separator); notes != "" {
			p.flow(width, dim.of(strings.Repeat(" ", width)+notes))
		}
	}
	return nil
}

// writer says, beside a label, what a writer is doing, and under that what holds it up.
func (p *printer) writer(ws workspace.Name, writer workspace.WriterStatus, label string) {
	doing := plain.of(writer.Doing())
	if writer.IsStuck() {
		doing.style = red
	}
	spans := []span{magenta.of(label), doing}
	if writer.Holds != "" {
		spans = append(spans, plain.of(", on "), yellow.of(string(writer.Holds)), plain.of("  "+shortTitle(writer.Title)))
	}
	p.flow(len(label), spans...)
	under := func(text span) { p.flow(len(label), plain.of(strings.Repeat(" ", len(label))), text) }
	for line := range strings.Lines(writer.Trouble) {
		under(red.of(strings.TrimSuffix(line, "\n")))
	}
	if asked := writer.Permission; asked != nil {
		under(cyan.of(asked.Call))
		under(dim.of(howToPermit(ws, writer.Name)))
	}
}

const noWriter = "none"

func (a *app) assignCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "assign ID NAME|none",
		Short: "Address a question to one writer, or to any again",
		Long: `The question then waits for that writer, even one that is not running. Another
writer that holds it has to let go.`,
		Example:           "git ws assign k3v tester\ngit ws assign k3v none",
		Args:              takes("ID", "the writer's NAME"),
		ValidArgsFunction: inOrder(a.completeIDs(review.Heading.IsQuestion), a.completeWriters(anyWriter, noWriter)),
		RunE: func(_ *cobra.Command, args []string) (err error) {
			act := review.Assign{ID: review.ID(args[0])}
			if args[1] != noWriter {
				if act.To, err = review.ParseWriterName(args[1]); err != nil {
					return err
				}
			}
			return a.addressing(act.To, func() error { return a.do(act) })
		},
	})
}

// addressing runs a write that addresses a question to a writer, or to none. A name that nobody
// has is taken, since a hooked writer may come later, but remarked on, since it may be a typo.
func (a *app) addressing(name review.WriterName, write func() error) error {
	if name == "" {
		return write()
	}
	known, err := a.writersWhere(anyWriter) // The write would add the name.
	if err != nil {
		return err
	}
	if err := write(); err != nil {
		return err
	}
	names := make([]review.WriterName, len(known))
	for i, writer := range known {
		names[i] = writer.Name
	}
	if !slices.Contains(names, name) {
		_ = a.out.Flush() // The last Flush reports a failure.
		fmt.Fprintln(os.Stderr, view.Safe(fmt.Sprintf("warning: no writer is called %s yet, so the question waits until one is. There are %s.",
			name, review.JoinWriters(names))))
	}
	return nil
}

func anyWriter(workspace.WriterInfo) bool { return true }

// writersWhere returns those that match among the workspace's writers and the known agents.
func (a *app) writersWhere(match func(workspace.WriterInfo) bool) ([]workspace.WriterInfo, error) {
	_, writers, err := a.writers()
	for _, agent := range workspace.KnownAgents() {
		if !slices.ContainsFunc(writers, func(writer workspace.WriterInfo) bool { return writer.Name == agent }) {
			writers = append(writers, workspace.WriterInfo{WriterStatus: workspace.WriterStatus{Name: agent}, Runnable: true})
		}
	}
	return slices.DeleteFunc(writers, func(writer workspace.WriterInfo) bool { return !match(writer) }), err
}

// completeWriters offers the writers that match, each with its description, and then any other words.
func (a *app) completeWriters(match func(workspace.WriterInfo) bool, others ...string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		writers, err := a.writersWhere(match)
		var candidates []string
		for _, writer := range writers {
			candidates = append(candidates, cobra.CompletionWithDesc(view.Safe(string(writer.Name)), view.Safe(shortTitle(writer.Description))))
		}
		return offer(append(candidates, others...), typed, err)
	}
}
