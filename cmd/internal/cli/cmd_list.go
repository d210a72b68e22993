package cli

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/reports"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/code"
	"git-ws/review/printed"
	"git-ws/review/screen"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

type listOptions struct {
	filter   view.Filter
	query    view.Query
	path     string
	quickfix bool
}

func (a *app) listCommand() *cobra.Command {
	var options listOptions
	filter := &options.filter
	cmd := &cobra.Command{
		Use:        "list [--mine] [--state STATE] [--path PATH[:LINE]] [--grep RE] [--where NAME=VALUE] [--group NAME] [--sort NAME] [--quickfix]",
		SuggestFor: []string{"ls"},
		Short:      "List the questions, facts and notes",
		Long: `Each question has a state:
  Asked, Finished   it waits on you        (piped: REFINE, CLOSING)
  Queued, Working   it waits on the agent  (piped: TODO, WORKING)
  Settled, Later    it waits on nobody     (piped: DONE, MAYBE)
--state takes either name, in upper or lower case.`,
		Example: `git ws list --mine
git ws list --state queued,working --path auth
git ws list --path auth/login.go:132
git ws list --where severity=blocker,major --group severity --sort due
vim -q <(git ws list --mine --quickfix)`,
		Args: takes(),
		RunE: func(*cobra.Command, []string) error { return a.list(options) },
	}
	flags := cmd.Flags()
	flags.BoolVar(&filter.Mine, "mine", false, "only what waits on you, in the order of git ws next")
	flags.Func("state", "only questions in `STATE`, or fact, note, unsent or approval; may be a list with commas", func(list string) error {
		for word := range strings.SplitSeq(list, ",") {
			state, err := reports.ParseState(strings.TrimSpace(word))
			if err != nil {
				return err
			}
			filter.States = append(filter.States, state)
		}
		return nil
	})
	flags.StringVar(&options.path, "path", "", "only headings with a place in the file or directory `PATH`, or at FILE:LINE[-LINE]")
	flags.Func("grep", "only headings whose words match the regular expression `RE`", func(text string) (err error) {
		filter.Grep, err = regexp.Compile(text)
		return err
	})
	flags.StringArrayVar(&options.query.Where, "where", nil, "only headings whose field has a value, as `NAME=VALUE`; also != < <= > >=; may be repeated")
	flags.StringVar((*string)(&options.query.Group), "group", "", "group by the field `NAME`, or by state")
	flags.StringVar(&options.query.Sort, "sort", "", "sort by the field `NAME`, or by state; -NAME reverses it")
	completeFlag(cmd, "where", a.completeValues)
	completeFlag(cmd, "group", a.completeFields(review.ByState))
	completeFlag(cmd, "sort", a.completeFields(review.ByState))
	flags.BoolVar(&options.quickfix, "quickfix", false, "print FILE:LINE: TEXT for each place, at today's lines")
	var states []string
	for _, state := range append(review.States(), review.PseudoStates()...) {
		states = append(states, strings.ToLower(state.Label()))
	}
	completeFlag(cmd, "state", completeWords(states...))
	completeFlag(cmd, "path", completeFiles)
	a.withJSON(cmd).MarkFlagsMutuallyExclusive("quickfix", "json")
	return cmd
}

func (a *app) list(options listOptions) error {
	ws, snapshot, err := a.read()
	if err != nil {
		return err
	}
	headings, locate := options.filter.Apply(snapshot.Workspace), code.Locator(ws.Repo())
	if options.path != "" {
		if headings, err = headingsAt(options.path, ws.Repo(), snapshot, headings, locate); err != nil {
			return err
		}
	}
	groups, err := options.query.Run(snapshot.Workspace, headings, time.Now())
	if err != nil {
		return err
	}
	headings = groups.Headings()
	if a.json { // A program says what it saw with --seen.
		warnUnremembered(memoryOf(ws).NoteList("", nil))
	} else {
		rememberRows(ws, snapshot, headings, options.quickfix)
	}
	switch {
	case options.quickfix:
		return a.quickfix(ws.Repo(), headings, locate)
	case a.json:
		summaries := make([]view.Heading, len(headings))
		for i, heading := range headings {
			summaries[i] = view.Summary(heading)
		}
		return a.printJSON(reports.Listing(ws, snapshot, summaries))
	}

	p, err := a.paged()
	if err != nil {
		return err
	}
	if options.query.GroupsByState() {
		for i, group := range groups {
			groups[i].Label = p.stateName(group.State)
		}
	}
	if !isWatched() { // A program gets one line for each heading, and no others unless it asks for groups.
		return p.groups(groups, func(headings []review.Heading) error {
			p.rows(headings)
			return nil
		})
	}
	p.title("", ws.Name(), snapshot.Goal())
	p.shared(snapshot.Shared())
	p.line()
	if err := p.groups(groups, func(headings []review.Heading) error { return p.rowsAsOfNow(headings, locate) }); err != nil {
		return err
	}
	if len(headings) > 0 {
		p.line()
	}
	p.flow(0, dim.of(listFooter(snapshot.Headings(), len(headings))))
	return nil
}

// groups prints each group that has headings, under its title if it has one.
func (p *printer) groups(groups view.Groups, rows func([]review.Heading) error) error {
	for i, group := range slices.DeleteFunc(groups, func(group view.Group) bool { return len(group.Headings) == 0 }) {
		if i > 0 {
			p.line()
		}
		if group.Label != "" {
			p.flow(0, bold.of(group.Label), dim.of(fmt.Sprintf(" (%d)", len(group.Headings))))
		}
		if err := rows(group.Headings); err != nil {
			return err
		}
	}
	return nil
}

func rememberRows(ws *workspace.Workspace, snapshot *workspace.Snapshot, headings []review.Heading, onlyWithPlaces bool) {
	if onlyWithPlaces {
		headings = where(headings, func(h review.Heading) bool { return len(h.Outline().Places) > 0 })
	}
	versions := printed.Versions{}
	finished := len(where(headings, func(h review.Heading) bool { return h.State() == review.Closing }))
	if finished > 0 && finished == len(snapshot.InState(review.Closing)) {
		versions[listedFor(action.Settle)] = review.AnyVersion
	}
	if len(headings) > 0 && len(headings) == len(snapshot.Headings()) {
		warnUnremembered(memoryOf(ws).NoteList(snapshot.Commit, versions))
		return
	}
	maps.Copy(versions, printed.VersionsOf(headings...))
	remember(ws, printed.Row, versions)
}

// headingsAt keeps the headings at a path, which may have any form that --at takes.
func headingsAt(text string, repo *workspace.Repo, snapshot *workspace.Snapshot, headings []review.Heading, locate view.Locator) ([]review.Heading, error) {
	request, err := parsePlace(text)
	if err != nil {
		return nil, err
	}
	headings, spot, err := reports.HeadingsAt(request, repo, snapshot, headings, locate)
	if err == nil && len(headings) == 0 {
		_, err = fmt.Fprintf(os.Stderr, "No heading to list at %s.\n", view.Safe(spot.String()))
	}
	return headings, err
}

func listFooter(all []review.Heading, shown int) string {
	if len(all) == 0 {
		return "Nothing here yet. Have your agent ask, or start with `git ws raise TEXT`."
	}
	footer := view.Count(all).String()
	if shown < len(all) {
		footer += fmt.Sprintf("; %d of %d shown", shown, len(all))
	}
	return footer
}

// quickfix prints each place as compilers do, so that an editor in this directory can open it.
func (a *app) quickfix(repo *workspace.Repo, headings []review.Heading, locate view.Locator) error {
	p, err := a.printer()
	if err != nil {
		return err
	}
	for _, heading := range headings {
		for _, place := range heading.Body().Places {
			now, err := locate(heading, place)
			if err != nil {
				return err
			}
			if now.Path == "" {
				continue
			}
			path, err := filepath.Rel(repo.Dir(), filepath.Join(cmp.Or(repo.Top(), repo.Dir()), now.Path))
			if err != nil {
				return err
			}
			p.line(plain.of(fmt.Sprintf("%s:%d: %s %s %s%s", path, max(now.Line, 1), heading.ID(), p.stateName(heading.State()), heading.Title(), screen.DriftSuffix(now))))
		}
	}
	return nil
}
