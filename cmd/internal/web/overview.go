package web

import (
	"cmp"
	"html/template"
	"net/url"
	"slices"
	"strings"
	"time"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/screen"
	"git-ws/review/view"
)

// This file has the views of all the headings at once: the table and the board.

// itemsAtOnce is how many of a group's headings are drawn, until the rest is asked for.
const itemsAtOnce = 200

// longestResult is how much of a writer's result is quoted before a finished question is moved.
const longestResult = 300

// groups arranges the headings as the page asks. What is wrong with that is told beside
// the headings, and is no failure, since a filter is sent as it is being typed.
func (v *visit) groups(by review.FieldName) (_ view.Groups, trouble string, _ error) {
	ws := v.snapshot.Workspace
	headings := screen.NewSearch(v.param("for")).Among(view.Filter{Mine: v.param("mine") == "true"}.Apply(ws))
	groups, err := screen.Arrangement{Where: v.param("where"), Group: by, Sort: v.param("sort")}.Groups(ws, headings, "", time.Now())
	if err == nil {
		return groups, "", nil
	}
	trouble = err.Error()
	groups, err = screen.Arrangement{Group: by}.Groups(ws, headings, "", time.Now())
	return groups, trouble, err
}

// grouping is what the page groups by, if that is still to be had, or else a fallback.
func (v *visit) grouping(fallback review.FieldName) review.FieldName {
	if by := review.FieldName(v.param("group")); slices.Contains(screen.Groupings(v.snapshot.Workspace), by) {
		return cmp.Or(by, fallback)
	}
	return fallback
}

// groupKey names a group among those of one grouping.
type groupKey string

func keyOf(group view.Group) groupKey {
	if group.Unfit {
		return "unfit"
	}
	return groupKey(string(group.State) + "=" + group.Value)
}

// overview is what the table and the board have in common.
type overview struct {
	frame
	Group   review.FieldName
	Parts   []groupPart
	Trouble string
}

// groupPart is the part of a group that is drawn, and how many of its headings are left.
type groupPart struct {
	view.Group
	Key   groupKey
	Items []item
	Left  int
}

// item is a row of the table, with its cells, or a card.
type item struct {
	review.Heading
	Cells []review.FieldValue
	Drawn template.HTML
	// Open has the columns that a card can be moved to, on a board of states.
	Open []groupKey
}

func (v *visit) overview(name string, by review.FieldName, fill func(*item) error) (overview, error) {
	groups, trouble, err := v.groups(by)
	shown := overview{frame: frame{View: name, HasFields: v.hasFields()}, Group: by, Trouble: trouble}
	for _, group := range groups {
		part, headings := groupPart{Group: group, Key: keyOf(group)}, group.Headings
		if len(headings) > itemsAtOnce && v.param("all") == "" {
			headings, part.Left = headings[:itemsAtOnce], len(headings)-itemsAtOnce
		}
		for _, heading := range headings {
			next := item{Heading: heading}
			if err := fill(&next); err != nil {
				return shown, err
			}
			part.Items = append(part.Items, next)
		}
		shown.Parts = append(shown.Parts, part)
	}
	return shown, err
}

func (v *visit) board() error {
	by := v.grouping(review.ByState)
	shown, err := v.overview("board", by, func(card *item) (err error) {
		if by == review.ByState {
			card.Open = []groupKey{keyOf(view.Group{State: card.State()})}
			for _, change := range action.StateChanges(card.Heading) {
				card.Open = append(card.Open, keyOf(view.Group{State: change.To}))
			}
		}
		row := screen.RowOf(card.Heading)
		row.Values = slices.DeleteFunc(row.Values, func(value review.FieldValue) bool { return value.Field.Name == by && !value.Unfit })
		card.Drawn, err = rowHTML(row)
		return err
	})
	if err != nil {
		return err
	}
	return v.show("board.html", shown)
}

// regroup answers with the offer that moves a card to another column, if the card is still as and where the user saw it.
func (v *visit) regroup() error {
	id, by := review.ID(v.param("id")), review.FieldName(v.param("group"))
	if err := v.snapshot.CheckSeen(id, review.Digest(v.param("seen"))); err != nil {
		return err
	}
	heading, err := v.snapshot.Find(id)
	if err != nil {
		return err
	}
	groups, err := view.Query{Group: by}.Run(v.snapshot.Workspace, v.snapshot.Headings(), time.Now())
	if err != nil {
		return err
	}
	find := func(param string) int {
		return slices.IndexFunc(groups, func(group view.Group) bool { return keyOf(group) == groupKey(v.param(param)) })
	}
	from, to := find("from"), find("to")
	if from < 0 || to < 0 || !slices.Contains(groups[from].Headings, heading) {
		return &review.Refusal{Reason: review.Unseen, Message: "The board has just changed, so nothing was moved. Look at it again."}
	}
	offer, err := action.OfferToRegroup(heading, by, groups[to])
	if err != nil {
		return err
	}
	if said := screen.Newest(heading); by == review.ByState && heading.State() == review.Closing && said.IsEntry() && offer.Confirm == "" {
		offer.Confirm = "The writer says " + view.Quote(said.Title(), longestResult) + ". Move it to " + groups[to].Label + "?" // No card shows that.
	}
	return v.reply(offer)
}

// tableView has a column for the state, the title and each field.
type tableView struct {
	overview
	Columns []column
	// All is the query that shows every row, in the same order.
	All string
	// Empty says why there are no rows, if there are none.
	Empty string
}

type column struct {
	// Sorted is the value of aria-sort, and Next the query that a click leads to: up, down, and then as in the file.
	Label, Sorted, Next string
}

func (v *visit) column(label, name string) column {
	switch v.param("sort") {
	case name:
		return column{label, "ascending", "sort=-" + url.QueryEscape(name)}
	case "-" + name:
		return column{label, "descending", ""}
	}
	return column{label, "", "sort=" + url.QueryEscape(name)}
}

func (v *visit) table() (err error) {
	fields := v.snapshot.Fields()
	shown := tableView{
		Columns: []column{v.column("State", string(review.ByState)), v.column("Title", screen.ByTitle)},
		All:     url.Values{"all": {"1"}, "sort": strings.Fields(v.param("sort"))}.Encode(),
	}
	for _, field := range fields {
		shown.Columns = append(shown.Columns, v.column(string(field.Name), string(field.Name)))
	}
	shown.overview, err = v.overview("table", v.grouping(""), func(row *item) error {
		for _, field := range fields {
			row.Cells = append(row.Cells, row.Value(field))
		}
		return nil
	})
	if err != nil {
		return err
	}
	if len(v.snapshot.Headings()) == 0 {
		shown.Empty = "Nothing is here yet."
	} else if !slices.ContainsFunc(shown.Parts, func(part groupPart) bool { return len(part.Items) > 0 }) {
		shown.Empty = screen.NoMatch
	}
	return v.show("table.html", shown)
}
