package prompt

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"git-ws/review"
	"git-ws/review/view"
)

const (
	// pageSize is the most characters in one reply; clients cut or hide longer ones.
	pageSize = 10_000
	// listingRoom leaves space in a page for the goal, the last lines and a few of news or refusal.
	listingRoom = pageSize - longestGoal - 1000
	longestGoal = 1000
	briefRows   = 6
)

// goal is the opening of whatever the writer is told unasked.
func (r Reader) goal() string {
	if goal := r.Workspace.Goal(); goal != "" {
		return fmt.Sprintf(goalLine, review.Shorten(view.Safe(goal), longestGoal))
	}
	return noGoalLine
}

// Listing gives the goal, and then what is the writer's now.
func (r Reader) Listing() (string, error) {
	work := r.Work()
	listed := work
	if r.Brief {
		listed = work[:min(len(work), briefRows)]
	}
	page, err := r.fill(listed)
	if err != nil {
		return "", err
	}
	returned := r.returnedParts()
	r.noteShown(page)
	r.NoteListed()

	var advice string
	switch {
	case len(work) == 0 && r.terse:
		advice = r.idleAdvice()
	case len(work) == 0:
		advice = nothingYours
	case !r.Holds(work[0]):
		advice = r.once(takingTopic, takeOneUp)
	}
	var leftOut string
	if !r.terse || len(page.rows) < len(work) {
		leftOut = r.leftOut(work[:len(page.rows)])
	}
	return Paragraphs(r.once(goalTopic, r.goal()), r.shared(), r.fields(), lines(page.rows...), lines(r.notices(), returned, advice, r.owedRevspec(), r.withheld(), leftOut)), nil
}

// Everything gives the goal, and then one page of all the headings, from page 1.
func (r Reader) Everything(number int) (string, error) {
	rest := r.Workspace.Where(func(h review.Heading) bool { return h.State() != review.Other })
	if len(rest) == 0 {
		return Paragraphs(r.goal(), r.shared(), r.fields(), lines(noHeadings, r.withheld())), nil
	}
	for current := 1; ; current++ {
		page, err := r.fill(rest)
		if err != nil {
			return "", err
		}
		rest = rest[len(page.rows):]
		if current < number && len(rest) > 0 {
			continue
		}
		if current < number {
			return "", review.BadInputf(noSuchPage, number, ListTool, current)
		}
		r.noteShown(page)
		var more string
		if len(rest) > 0 {
			more = fmt.Sprintf(morePages, len(rest), current+1)
		}
		return Paragraphs(r.goal(), r.shared(), r.fields(), lines(page.rows...), lines(r.withheld(), more)), nil
	}
}

// page is the first rows of some headings, and the headings among them that it shows whole.
type page struct {
	rows  []string
	whole []review.Heading
}

func (r Reader) fill(headings []review.Heading) (page, error) {
	var filled page
	whole := listingRoom - min(utf8.RuneCountInString(r.sharedLines()+r.fieldLines()), listingRoom-longestGoal)
	room := whole
	for _, heading := range headings {
		reader := r
		reader.terse = r.terse && !r.knowsAll(heading) // One that waits for work which it was told of may have lost that reply.
		row, err := reader.row(heading)
		if err != nil {
			return page{}, err
		}
		room -= utf8.RuneCountInString(row) + 1
		if room < 0 {
			if len(filled.rows) == 0 {
				filled.rows = []string{lines(review.Shorten(row, whole), rowIsCut)}
			}
			break
		}
		filled.rows, filled.whole = append(filled.rows, row), append(filled.whole, heading)
	}
	return filled, nil
}

func (r Reader) noteShown(shown page) {
	for _, heading := range shown.whole {
		r.NoteShown(heading)
		r.noteKnown(heading)
	}
}

func (r Reader) leftOut(shown []review.Heading) string {
	var others int
	rest := view.Count(r.Workspace.Where(func(h review.Heading) bool {
		if h.State() == review.Todo && !r.IsYours(h) {
			others++
			return false
		}
		return !slices.Contains(shown, h)
	}))
	var counts []string
	for _, state := range review.States() {
		if count := rest.In(state); count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, state.Word()))
		}
	}
	if others > 0 {
		counts = append(counts, fmt.Sprintf("%d %s", others, notYours))
	}
	if rest.Facts > 0 {
		counts = append(counts, review.Count(rest.Facts, "fact"))
	}
	if len(counts) == 0 {
		return ""
	}
	return fmt.Sprintf(leftOut, strings.Join(counts, ", "))
}

func (r Reader) owedRevspec() string {
	question, found := r.Workspace.Get(r.Record.OwesRevspec)
	r.Record.OwesRevspec = ""
	if !found || question.Change() != (review.Change{}) {
		return ""
	}
	return view.Safe(fmt.Sprintf(nameARevspec, question.ID(), review.Shorten(question.Title(), longestGoal/10)))
}

func (r Reader) withheld() string {
	if count := r.Workspace.Withheld(); count > 0 {
		return fmt.Sprintf(notAccepted, review.Count(count, "pulled change"))
	}
	return ""
}

func (r Reader) notices() string {
	const longestFiles = 200
	var told []string
	for _, news := range r.Record.Notices {
		told = append(told, fmt.Sprintf(notice, news.Decision, news.ID, review.Shorten(strings.Join(news.Files, ", "), longestFiles)))
		if news.Note != "" {
			told = append(told, "  me: "+news.Note)
		}
	}
	r.Record.Notices = nil
	return joinSafe(told)
}
