package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/reports"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

func (a *app) writersCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "writers",
		Short:   "List the agents, with their state, turns and time",
		Long:    "It lists those that are running, have worked here, or are set up in git config.",
		Example: "git ws writers",
		Args:    takes(),
		RunE:    func(*cobra.Command, []string) error { return a.listWriters() },
	})
}

// writers returns those of the workspace that the command means.
func (a *app) writers() (*workspace.Workspace, []writers.WriterInfo, error) {
	ws, snapshot, err := a.read()
	if err != nil {
		return nil, nil, err
	}
	listed, err := writers.ListIn(ws, snapshot)
	return ws, listed, err
}

func (a *app) listWriters() error {
	ws, listed, err := a.writers()
	if err != nil {
		return err
	}
	for _, writer := range listed {
		rememberRequests(ws, writer.WriterStatus)
	}
	return a.print(reports.Writers{Workspace: ws.Name(), Writers: listed}, func(p *printer) {
		if len(listed) == 0 {
			p.flow(0, plain.of("No writer has worked here, and none is set up. Start one with `git ws run`."))
		}
		width := 0
		for _, writer := range listed {
			width = max(width, len(writer.Name)+2)
		}
		for _, writer := range listed {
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
	})
}
