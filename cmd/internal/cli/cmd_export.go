package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/service"
	"git-ws/review/quoted"
	"git-ws/review/team"
	"git-ws/review/view"
	"git-ws/review/why"
	"git-ws/review/workspace"
)

// exportFormat is also the ending of a file in that format.
type exportFormat string

const (
	htmlFormat     exportFormat = "html"
	markdownFormat exportFormat = "md"
	orgFormat      exportFormat = "org"
	jsonFormat     exportFormat = "json"
)

func parseExportFormat(word string) (exportFormat, error) {
	switch format := exportFormat(strings.ToLower(word)); format {
	case htmlFormat, markdownFormat, orgFormat, jsonFormat:
		return format, nil
	case "htm":
		return htmlFormat, nil
	case "markdown":
		return markdownFormat, nil
	}
	return "", errors.New("use html, md, org or json")
}

func (a *app) exportCommand() *cobra.Command {
	var format exportFormat
	var file string
	var decided bool
	cmd := &cobra.Command{
		Use:   "export [--format html|md|org|json | --decided] [-o FILE] [--yes]",
		Short: "Write the workspace as a page, or as text for a pull request",
		Long: `HTML is one file that works offline, with its pictures. Markdown leads with what
was decided. Org is the stored file, and JSON is that of git ws show --json.
With no --format, FILE's ending chooses; with no ending, it is Markdown.
HTML and Markdown leave out quoted lines that are not committed, unless --yes.
--decided writes only the decisions, as text for a commit message.`,
		Example: "git ws export -o review.html\ngit ws export | gh pr comment --body-file -",
		Args:    takes(),
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if decided {
				return a.exportDecided(file)
			}
			if format == "" {
				if format, err = a.formatFor(file); err != nil {
					return err
				}
			}
			if format == htmlFormat || format == markdownFormat {
				return a.inHelper(cmd, func() error { return a.export(format, file) })
			}
			return a.export(format, file)
		},
	}
	cmd.Flags().Func("format", "write `FORMAT`: html, md, org or json", func(word string) (err error) {
		format, err = parseExportFormat(word)
		return err
	})
	cmd.Flags().StringVarP(&file, "output", "o", "", "write to `FILE` instead of stdout")
	cmd.Flags().BoolVarP(&a.yes, "yes", "y", false, "include quoted lines that are not committed")
	cmd.Flags().BoolVar(&decided, "decided", false, "write only what was decided")
	cmd.MarkFlagsMutuallyExclusive("decided", "format")
	completeFlag(cmd, "format", completeWords(htmlFormat, markdownFormat, orgFormat, jsonFormat))
	completeFlag(cmd, "output", completeFiles)
	a.withJSON(cmd).MarkFlagsMutuallyExclusive("format", "json")
	return cmd
}

// formatFor is the format of a file that --format says nothing of.
func (a *app) formatFor(name string) (exportFormat, error) {
	ending := strings.TrimPrefix(filepath.Ext(name), ".")
	switch {
	case a.json:
		return jsonFormat, nil
	case ending == "" || ending == "txt":
		return markdownFormat, nil
	}
	format, err := parseExportFormat(ending)
	if err != nil {
		return "", wrongUsage("%q does not end in a format; %w, there or with --format", name, err)
	}
	return format, nil
}

func (a *app) export(format exportFormat, name string) error {
	ws, snapshot, err := a.read()
	if err != nil {
		return err
	}
	opts := service.Export{Workspace: ws, Snapshot: snapshot, Out: a.out}
	if !a.yes {
		if opts.Redactor, err = team.Redactor(ws, snapshot); err != nil {
			return err
		}
	}
	if format == orgFormat && isStdout(name) {
		err = a.showAll(ws, snapshot, true) // It makes the text safe for a terminal.
	} else {
		err = a.intoFile(name, func() error { return a.writeExport(format, opts) })
	}
	if err != nil {
		return err
	}
	noteUncommitted(format, opts.Redactor.Hidden())
	if format == orgFormat {
		warnOfAttachments("an Org file holds no patch and no picture, so this one lacks", snapshot.Attachments(),
			"`git ws push` and an HTML export carry them.")
	}
	return nil
}

// noteUncommitted says what became of the quotes that may not leave the clone unasked.
// Org and JSON are the workspace as it is stored, and nothing is ever taken out of them.
func noteUncommitted(format exportFormat, hidden []quoted.Quote) {
	note := "left out uncommitted content of %s; pass --yes to include it"
	if format == orgFormat || format == jsonFormat {
		hidden = slices.DeleteFunc(hidden, func(quote quoted.Quote) bool { return quote.Line == "" }) // They hold no picture.
		note = "warning: this export is whole, and holds uncommitted content of %s; HTML and Markdown leave that out"
	}
	if len(hidden) > 0 {
		fmt.Fprintln(os.Stderr, view.Safe(fmt.Sprintf(note, strings.Join(quoted.Paths(hidden), ", "))))
	}
}

// warnOfAttachments ends a sentence with the patches and pictures that an Org file only links to, if there are any.
func warnOfAttachments(opening string, attachments workspace.Attachments, advice string) {
	if attachments != (workspace.Attachments{}) {
		warn(fmt.Sprintf("%s %s. %s", opening, attachments, advice))
	}
}

// exportDecided has what `git ws why` would find: also what was cleaned out once it was settled.
func (a *app) exportDecided(name string) error {
	ws, err := a.workspace()
	if err != nil {
		return err
	}
	decisions, err := why.In(ws)
	if err != nil {
		return err
	}
	return a.intoFile(name, func() error {
		if a.json {
			return a.printJSON(field("decisions", decisions))
		}
		_, err := a.out.WriteString(view.DecidedText(decisions))
		return err
	})
}

func isStdout(name string) bool { return name == "" || name == "-" }

// intoFile sends what write prints to a file, if one is named.
func (a *app) intoFile(name string, write func() error) error {
	if isStdout(name) {
		return write()
	}
	file, err := os.Create(a.path(name))
	if err != nil {
		return withHint(err, "Give -o a file in a directory that exists and that you can write to.")
	}
	a.out.Reset(file)
	defer a.out.Reset(os.Stdout)
	if err = write(); err == nil {
		err = a.out.Flush()
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return fmt.Errorf("%s is incomplete: %w", name, err)
	}
	return nil
}

func (a *app) writeExport(format exportFormat, opts service.Export) error {
	switch format {
	case htmlFormat:
		return a.services.HTML(opts)
	case jsonFormat:
		a.json = true
		return a.showAll(opts.Workspace, opts.Snapshot, false)
	case orgFormat:
		text, err := opts.Workspace.Repo().Org(opts.Snapshot)
		if err == nil {
			_, err = opts.Out.Write(text)
		}
		return err
	default:
		return a.services.Markdown(opts)
	}
}
