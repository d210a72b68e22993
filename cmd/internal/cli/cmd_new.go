package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

func (a *app) newCommand() *cobra.Command {
	var goal, from string
	cmd := &cobra.Command{
		Use:        "new [NAME] [--goal GOAL] [--from FILE.org]",
		SuggestFor: []string{"init", "create"},
		Short:      "Create a workspace, and switch to it",
		Long:       "NAME defaults to the name of the current branch.",
		Example:    "git ws new\ngit ws new login --goal \"Harden the login\"\ngit ws new notes --from notes.org",
		Args:       takes("[NAME]"),
		RunE: func(_ *cobra.Command, args []string) error {
			return a.create(cmp.Or(append(args, a.name)...), goal, from)
		},
	}
	cmd.Flags().StringVar(&goal, "goal", "", "start with `GOAL`, one line that says what the work is")
	cmd.Flags().StringVar(&from, "from", "", "import the Org file `FILE.org`, or stdin for -")
	completeFlag(cmd, "from", completeFiles)
	return a.withJSON(cmd)
}

func (a *app) create(given, goal, from string) error {
	repo, err := a.repo()
	if err != nil {
		return err
	}
	name, err := repo.NameOrBranch(given)
	if err != nil {
		return err
	}
	start := workspace.Start{Goal: goal}
	if from != "" {
		if start.Org, err = a.readOrg(from); err != nil {
			return err
		}
	}
	ws, err := repo.Create(name, start)
	if errors.Is(err, workspace.ErrExists) {
		return withHint(fmt.Errorf("workspace %s exists already", name), "Use it with `git ws switch %s`, or give `git ws new` another name.", name)
	}
	if err != nil {
		return err
	}
	message := "made workspace " + string(name)
	if from != "" {
		snapshot, err := ws.Read()
		if err != nil {
			return err
		}
		message += ", with " + review.Count(len(snapshot.Headings()), "heading")
		warnOfAttachments("an Org file holds no patch and no picture, so the workspace lacks", snapshot.Attachments(),
			"To get them, have its sender `git ws push` it, and pull.")
		if snapshot.Pending().Rules != nil {
			fmt.Fprintln(os.Stderr, "The file's allow rules are not in force. `git ws accept` shows them, and `git ws accept --rules` accepts them.")
		}
	}
	return a.choose(ws, message)
}

// makeFirstWorkspace spares the first question or subject of a repository or a branch a git ws new.
func (a *app) makeFirstWorkspace() error {
	if _, err := a.workspace(); !workspace.IsYetToMake(err) {
		return err
	}
	if _, err := a.opened.NameOrBranch(a.workspaceName()); err != nil {
		return withHint(err, "Name the workspace to make with -w NAME.")
	}
	ws, made, err := a.opened.SelectOrMake(a.workspaceName())
	if made {
		sayMade(ws)
	}
	a.meant = ws
	return err
}

// sayMade tells of a workspace that a command made along the way.
func sayMade(ws *workspace.Workspace) {
	fmt.Fprintln(os.Stderr, "made workspace", view.Safe(string(ws.Name())))
}

// makeBranchWorkspace is [app.makeFirstWorkspace], but only for a new branch of a repository that has workspaces.
func (a *app) makeBranchWorkspace() error {
	_, err := a.workspace()
	if _, onNewBranch := errors.AsType[*workspace.NoneOnBranchError](err); onNewBranch {
		return a.makeFirstWorkspace()
	}
	return err
}

func (a *app) readOrg(name string) (string, error) {
	file, err := a.openInput(name)
	if err != nil {
		return "", withHint(err, "Give --from the path of an Org file.")
	}
	data, err := io.ReadAll(io.LimitReader(file, review.MaxFileSize+1))
	if err = errors.Join(err, file.Close()); len(data) > review.MaxFileSize {
		return "", withHint(errors.New(review.ErrTooLarge.Error()), "Split the file, and import each part as a workspace.")
	}
	return string(data), err
}
