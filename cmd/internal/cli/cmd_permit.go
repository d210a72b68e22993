package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/reports"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/printed"
	"git-ws/review/view"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

type permitFlags struct {
	deny, show bool
	id         writers.PermissionID
}

func (a *app) permitCommand() *cobra.Command {
	var flags permitFlags
	cmd := &cobra.Command{
		Use:   "permit [WRITER] [--deny | --show] [--id REQUEST]",
		Short: "Allow or deny a tool call that an agent is waiting to make",
		Long: `This is for agents started with git ws run. It answers one request, and allows
only that one call. Give WRITER when several agents are waiting.`,
		Example:           "git ws permit --show\ngit ws permit\ngit ws permit tester --deny",
		Args:              takes("[WRITER]"),
		ValidArgsFunction: inOrder(a.completeWriters(func(w writers.WriterInfo) bool { return w.Permission != nil })),
		RunE: func(_ *cobra.Command, args []string) error {
			name, err := namedWriter(args)
			if err != nil {
				return err
			}
			return a.permit(name, flags)
		},
	}
	cmd.Flags().BoolVar(&flags.deny, "deny", false, "deny it")
	cmd.Flags().BoolVar(&flags.show, "show", false, "answer nothing, and print it with its diff or arguments")
	cmd.Flags().StringVar((*string)(&flags.id), "id", "", "answer only if it is `REQUEST`, as --show names it")
	cmd.MarkFlagsMutuallyExclusive("deny", "show")
	return a.withJSON(cmd)
}

func (a *app) permit(name review.WriterName, flags permitFlags) error {
	ws, snapshot, err := a.read()
	if err != nil {
		return err
	}
	status, err := writers.StatusOf(ws, snapshot)
	if err != nil {
		return err
	}
	asking := slices.DeleteFunc(status.Asking(), func(writer writers.WriterStatus) bool {
		return name != "" && writer.Name != name || flags.id != "" && writer.Permission.ID != flags.id
	})
	switch {
	case len(asking) == 0:
		return withHint(noRequest(ws.Name(), name, flags.id), "`git ws status` shows the requests of every workspace.")
	case flags.show:
		rememberRequests(ws, asking...)
		return a.showRequests(asking)
	}
	writer, err := a.pickRequest(asking)
	if err != nil {
		return err
	}
	if flags.id == "" && len(asking) == 1 { // Of several, the user has just picked one by its call.
		if err := a.checkRequestSeen(ws, writer, name != ""); err != nil {
			return err
		}
	}
	p, err := a.printer()
	if err != nil {
		return err
	}
	answered, said := reports.Permission{Writer: writer.Name, Permission: *writer.Permission}, green.of("allowed ")
	request := action.Request{Name: action.Permit, Permission: answered.ID}
	if answered.Verdict = writers.Permitted; flags.deny {
		request.Name, answered.Verdict, said = action.Deny, writers.Refused, red.of("denied ")
	}
	if _, err := action.Execute(ws, request); err != nil {
		return err
	}
	warnUnremembered(memoryOf(ws).Replace(printed.Versions{requestKey(writer.Name): "", requestKey(""): ""}))
	if a.json {
		return a.printJSON(answered)
	}
	p.flow(2, said, magenta.of(string(writer.Name)), plain.of(": "), cyan.of(answered.Call))
	return nil
}

// requestKey names a writer's permission request or, with no name, that of whichever was printed last.
func requestKey(writer review.WriterName) printed.Key {
	return printed.KeyOf("request of", string(writer))
}

func requestVersions(all ...writers.WriterStatus) printed.Versions {
	versions := printed.Versions{}
	for _, writer := range all {
		if asked := writer.Permission; asked != nil {
			versions[requestKey(writer.Name)], versions[requestKey("")] = review.Digest(asked.ID), review.Digest(asked.ID)
		}
	}
	return versions
}

// rememberRequests notes the permission requests that are printed with some writers.
func rememberRequests(ws *workspace.Workspace, all ...writers.WriterStatus) {
	remember(ws, printed.Whole, requestVersions(all...))
}

// checkRequestSeen refuses once if another request has taken the place of the one that was printed.
func (a *app) checkRequestSeen(ws *workspace.Workspace, writer writers.WriterStatus, isNamed bool) error {
	return memoryOf(ws).Recall(func(recalled *printed.Recalled) error {
		last := recalled.Marked(requestKey(writer.Name))
		if !isNamed {
			last = cmp.Or(last, recalled.Marked(requestKey("")))
		}
		if last == "" || last == review.Digest(writer.Permission.ID) {
			return nil
		}
		return a.refuseOnce(ws, "the request", requestVersions(writer), func(p *printer) error {
			p.wholeRequest(writer)
			return nil
		})
	})
}

func noRequest(ws workspace.Name, writer review.WriterName, id writers.PermissionID) error {
	switch {
	case id != "":
		return fmt.Errorf("the request %q does not wait in %s; it may have been answered or withdrawn", id, ws)
	case writer != "":
		return fmt.Errorf("no permission request of %s waits in %s", writer, ws)
	}
	return errors.New("no permission request waits in " + string(ws))
}

func (a *app) pickRequest(asking []writers.WriterStatus) (writers.WriterStatus, error) {
	if len(asking) == 1 {
		return asking[0], nil
	}
	writer, err := which(a, "several writers wait for a permission", asking, func(writer writers.WriterStatus) string {
		return fmt.Sprintf("%s: %s", writer.Name, strings.ReplaceAll(writer.Permission.Call, "\n", `\n`))
	})
	return writer, withHint(err, "Name one, as in `git ws permit %s`.", asking[0].Name)
}

func (a *app) showRequests(asking []writers.WriterStatus) error {
	return a.printPaged(reports.PermissionsOf(asking), func(p *printer) {
		for i, writer := range asking {
			if i > 0 {
				p.line()
			}
			p.wholeRequest(writer)
		}
	})
}

func (p *printer) wholeRequest(writer writers.WriterStatus) {
	p.request(writer)
	for line := range strings.Lines(writer.Permission.Detail) {
		p.line(markStyle(view.Mark(line[0])).of("  " + strings.TrimSuffix(line, "\n")))
	}
	p.flow(0, dim.of(fmt.Sprintf("`git ws permit --id %s` allows this call and no other; --deny denies it.", writer.Permission.ID)))
}

// request says what a writer waits to be allowed.
func (p *printer) request(writer writers.WriterStatus) {
	p.flow(2, magenta.of(string(writer.Name)), yellow.bold().of(" asks to run "), cyan.of(writer.Permission.Call))
}

// howToPermit names the workspace, since it may not be the one that commands mean.
func howToPermit(ws workspace.Name, writer review.WriterName) string {
	return fmt.Sprintf("`git ws -w %s permit %s` allows it; --deny denies it, and --show shows all of it.", ws, writer)
}
