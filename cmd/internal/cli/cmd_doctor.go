package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/doctor/finding"
	"git-ws/cmd/internal/service"
	"git-ws/hooks/install"
)

func (a *app) doctorCommand() *cobra.Command {
	var repair bool
	cmd := &cobra.Command{
		Use:   "doctor [--repair]",
		Short: "Check the install, the workspaces and each agent's set-up",
		Long: `It also tries the MCP server and the hooks, in a throwaway repository. It says
how to fix what it finds, and exits 1 on a fault. Only --repair changes anything.`,
		Example: "git ws doctor",
		Args:    takes(),
		RunE: a.served(func(cmd *cobra.Command, _ []string) error {
			return a.atSite(func(site install.Site) error {
				return a.diagnose(a.services.Doctor(cmd.Context(), service.Doctor{
					Site: site, Installers: installers(), Adapters: adapters(), Version: currentVersion(), Repair: repair,
				}))
			})
		}),
	}
	cmd.Flags().BoolVar(&repair, "repair", false, "take a workspace that cannot be read back to its last good commit")
	return a.withJSON(cmd)
}

func (a *app) diagnose(findings []finding.Finding) error {
	healthy := !slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Status == finding.Fault })
	if !a.json {
		a.printFindings(findings)
	} else if err := a.printJSON(struct {
		OK       bool              `json:"ok"`
		Findings []finding.Finding `json:"findings"`
	}{healthy, findings}); err != nil {
		return err
	}
	if !healthy {
		return exitError(exitFailed)
	}
	return nil
}

func (a *app) printFindings(findings []finding.Finding) {
	p := a.printerAnywhere()
	styles := map[finding.Status]style{finding.OK: green, finding.Note: yellow, finding.Fault: red.bold()}
	const statusWidth = len(finding.Fault) + 1
	width := 0
	for _, found := range findings {
		width = max(width, len(found.Check)+2)
	}
	for _, found := range findings {
		p.flow(statusWidth+width, styles[found.Status].of(fmt.Sprintf("%-*s", statusWidth, found.Status)),
			bold.of(fmt.Sprintf("%-*s", width, found.Check)), plain.of(found.Detail))
		if found.Fix != "" {
			p.flow(statusWidth+width, plain.of(fmt.Sprintf("%*sfix: %s", statusWidth+width, "", found.Fix)))
		}
	}
}
