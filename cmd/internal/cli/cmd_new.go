package cli

import (
	"cmp"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/workspace"
)

func (a *app) newCommand() *cobra.Command {
	var goal, from string
	cmd := &cobra.Command{
		Use:     "new [NAME] [--goal GOAL] [--from FILE.org]",
		Short:   "Make a workspace, and choose it",
		Long:    "NAME is the branch's by default.",
		Example: "git ws new\ngit ws new login --goal \"Harden the login\"\ngit ws new notes --from notes.org",
		Args:    takes("[NAME]"),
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
	name, err := workspace.ParseName(given)
	if given == "" {
		name, err = repo.BranchName()
	}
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
	if err != nil {
		return err
	}
	snapshot, err := ws.Read()
	if err != nil {
		return err
	}
	message := "made workspace " + string(name)
	if from != "" {
		message += ", with " + review.Count(len(snapshot.Headings()), "heading")
	}
	return a.choose(ws, message)
}

func (a *app) readOrg(name string) (text string, err error) {
	file := os.Stdin
	if name != "-" {
		if file, err = os.Open(a.path(name)); err != nil {
			return "", withHint(err, "Give --from the path of an Org file.")
		}
		defer func() { err = errors.Join(err, file.Close()) }()
	}
	data, err := io.ReadAll(io.LimitReader(file, review.MaxFileSize+1))
	if len(data) > review.MaxFileSize {
		return "", withHint(errors.New(review.ErrTooLarge.Error()), "Split the file, and import each part as a workspace.")
	}
	return string(data), err
}
