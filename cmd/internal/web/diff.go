package web

import (
	"cmp"
	"fmt"
	"html/template"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"git-ws/cmd/internal/page"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/view"
)

// diffView is a change. It first comes with the file that it opens on alone, and then with the name of every file.
type diffView struct {
	frame
	*screen.Review
	Load int
	// Trouble is why the change cannot be read now.
	Trouble error
	// Remark says why it has not opened on the heading's place.
	Remark     string
	SideBySide bool
	OpensAt    spot
	// Rows is the list of files, once it is complete.
	Rows      screen.FileList
	FilesHTML template.HTML
	// Scopes are what else can be shown of the heading.
	Scopes []choice
	// Decision is what has become of a proposal.
	Decision string
}

var scopeLabels = map[code.Scope]string{code.WholeChange: "Today", code.SinceAsked: "Since it was asked", code.WorkDone: "The work", code.WhenAsked: "As asked"}

// choice is a button that shows another diff.
type choice struct {
	Label, Hint, Address string
	Shown                bool
}

func (v *visit) diff() (err error) {
	shown := diffView{frame: frame{View: "diff"}, SideBySide: v.param("sides") == "2"}
	if v.param("id") != "" {
		if shown.frame, err = v.frame("diff"); err != nil {
			return err
		}
	}
	query, mark, err := v.diffQuery(shown.ID)
	if err != nil {
		return err
	}
	now, trouble := v.loadDiff(query)
	shown.Review, shown.Load, shown.Trouble = now.Review, now.number, trouble
	if heading, found := now.heading(); found {
		shown.about(heading, v.param("stop"))
	}
	switch {
	case v.param("after") != "":
		shown.Rows, shown.FilesHTML = now.list, v.fileNames(now, shown.SideBySide)
	case len(now.Files) > 0:
		if shown.OpensAt, err = now.opening(mark, v.param("stop")); err != nil {
			return err
		}
		if shown.FilesHTML, err = v.drawFile(now, shown.OpensAt.At.File, shown.OpensAt.Through+firstLines, shown.SideBySide); err != nil {
			return err
		}
	}
	return v.show("diff.html", shown)
}

// diffQuery reads what the address asks for, and where the reader last left that. With no heading it is the change under review.
func (v *visit) diffQuery(id review.ID) (query screen.ReviewQuery, mark screen.Bookmark, err error) {
	query.Query = code.Query{Review: true, Scope: code.WholeChange}
	heading, found := v.snapshot.Get(id)
	if found {
		query = screen.QueryAbout(heading)
		if scope := code.Scope(v.param("reach")); scopeLabels[scope] != "" {
			query.Scope = scope
		}
	}
	if query.Review && v.Diff != nil {
		query.Revspec = v.Diff.Revspec
	}
	query.IgnoreSpace = v.param("space") == "true"
	if !found || len(heading.Outline().Places) == 0 || v.param("resume") == "true" {
		if mark, err = v.lastBookmark(query); err != nil {
			return query, mark, err
		}
	}
	if query.Commit = mark.Commit; v.r.URL.Query().Has("commit") {
		query.Commit = review.Hash(v.param("commit"))
	}
	if query.Commit != mark.Commit {
		mark = screen.Bookmark{}
	}
	return query, mark, nil
}

// prepare reads the change under review and colours its first file, while the browser is yet to ask for it.
func (s *server) prepare() (*load, error) {
	v := &visit{server: s, r: &http.Request{URL: &url.URL{}}}
	if err := v.read(); err != nil {
		return nil, err
	}
	query, mark, err := v.diffQuery("")
	if err != nil {
		return nil, err
	}
	l := &load{snapshot: v.snapshot}
	if l.Review, err = screen.OpenReview(v.Repo, v.ws, v.snapshot, query); err != nil || len(l.Files) == 0 {
		return l, err
	}
	if l.list, err = l.List(v.ws, v.snapshot); err != nil {
		return nil, err
	}
	at, err := l.opening(mark, "")
	if err == nil {
		_, err = v.drawFile(l, at.At.File, firstLines, false)
	}
	return l, err
}

// takePrepared returns that load to the first request for a diff, if it is of the same. The page loads it again at once.
func (v *visit) takePrepared(query screen.ReviewQuery) *load {
	prepared := v.prepared.Swap(nil)
	if prepared == nil {
		return nil
	}
	l, err := (*prepared)()
	if err != nil || query.Heading != "" || query.IgnoreSpace || query.Commit != l.Commit || v.snapshot.Commit != l.snapshot.Commit {
		return nil // The request reads for itself, and meets any error again.
	}
	return l
}

// loadDiff reads a change, from the load that the page has if it has one. If that fails, as it may in the middle of a rebase, that load stays.
func (v *visit) loadDiff(query screen.ReviewQuery) (_ *load, trouble error) {
	last := v.loads.find(v.param("after"))
	if last == nil {
		last = v.takePrepared(query)
	}
	if last == nil {
		last = &load{}
		last.Review, trouble = screen.OpenReview(v.Repo, v.ws, v.snapshot, query)
	}
	now := &load{Review: last.Review, snapshot: v.snapshot, content: last.content}
	if v.param("after") != "" && (v.param("marks_only") != "true" || !last.Complete || last.HasOtherTour(v.snapshot)) {
		if now.Review, trouble = last.Reload(v.ws, v.snapshot, query); trouble != nil {
			now.Review = last.Review
		}
	}
	if now.Complete && now.IsUnderReview() && !v.ReadOnly && (last.content == nil || !now.hasSameCode(last)) {
		change := now.Change
		now.content = sync.OnceValues(func() (code.Content, error) { return code.ContentOf(v.Repo, change) })
		v.background.Go(func() { _, _ = now.content() }) // An approval gets its result, and its error.
	}
	if !now.IsProposal() {
		now.pointers = code.IndexPlaces(v.snapshot)
	}
	var err error
	if now.list, err = now.List(v.ws, v.snapshot); err != nil {
		now.Review, now.list = &screen.Review{ReviewQuery: query}, nil
	}
	v.loads.add(now)
	return now, cmp.Or(trouble, err)
}

// opening is where a diff opens: at a bookmark, or else at a stop of its tour or its heading's first place, or else on the first file that is yet to be viewed.
func (l *load) opening(mark screen.Bookmark, stop string) (spot, error) {
	if mark.Path != "" {
		return l.spotAt(l.Locate(mark))
	}
	if tour, found := l.heading(); found && tour.IsTour() && len(tour.Outline().Places) > 0 {
		opening, err := l.Open(l.snapshot, fromStop(tour.Body().Places, stop)[0])
		return l.spotAt(opening.Position, err)
	}
	if thread, found, err := l.OwnThread(l.snapshot); err != nil || found {
		at, err := l.spotAt(thread.Under, err)
		at.Thread = thread.Heading
		return at, err
	}
	first, _ := l.list.NextUnviewed(-1)
	return l.spotAt(screen.Position{File: first, Hunk: screen.AtFile}, nil)
}

// fromStop leaves out the places before the stop that an address names, if there still is such a stop.
func fromStop(places []review.Place, stop string) []review.Place {
	if number, err := strconv.Atoi(stop); err == nil && 1 <= number && number <= len(places) {
		return places[number-1:]
	}
	return places
}

func (d *diffView) about(heading review.Heading, stop string) {
	if d.IsProposal() {
		d.Decision = cmp.Or(view.Decided(heading.ProposalStatus()), "not decided yet")
	}
	places := fromStop(heading.Outline().Places, stop)
	isPlace := func(file code.ChangedFile) bool { return file.Path == places[0].Path || file.OldPath == places[0].Path }
	if d.Scope == code.WholeChange && !d.IsProposal() && d.Step == nil && len(places) > 0 && len(d.Files) > 0 && !slices.ContainsFunc(d.Files, isPlace) {
		d.Remark = "The change does not touch " + places[0].Path + "."
	}
	labels := maps.Clone(scopeLabels)
	if heading.Proposal() != nil {
		labels[code.WholeChange] = "Proposed"
	}
	if scopes := screen.ScopesOf(heading); len(scopes) > 1 {
		for _, scope := range scopes {
			d.Scopes = append(d.Scopes, choice{Label: labels[scope], Address: addressOf(scope, ""), Shown: scope == d.Scope})
		}
	}
}

// addressOf is the part of the page's address that says which diff of a heading is shown.
func addressOf(scope code.Scope, commit review.Hash) string {
	return url.Values{"reach": {string(scope)}, "commit": {string(commit)}}.Encode()
}

// Address asks for the same diff.
func (d diffView) Address() string { return addressOf(d.Scope, d.Commit) }

// AddressBy asks for the next step or, with -1, the one before.
func (d diffView) AddressBy(by int) string { return addressOf(d.Scope, d.StepBy(by).Commit) }

// StepChoices are the whole change, and each of its steps.
func (d diffView) StepChoices() []choice {
	choices := []choice{{Label: "Whole change", Address: addressOf(d.Scope, ""), Shown: d.Step == nil}}
	for _, step := range d.Steps {
		next := choice{Label: step.Subject, Address: addressOf(d.Scope, step.Hash), Shown: step.Hash == d.Commit}
		if step.Hash != review.Worktree {
			next.Hint = fmt.Sprintf("%.8s", step.Hash)
		}
		choices = append(choices, next)
	}
	return choices
}

// StepBody is the rest of the commit's message, by line.
func (d diffView) StepBody() []string { return slices.Collect(strings.SplitSeq(d.Step.Body, "\n")) }

// AllViewed is what to say once there is no file left to view, and "" until then.
func (d diffView) AllViewed() string {
	if len(d.Rows) == 0 || d.Rows.Viewed() < len(d.Rows) {
		return ""
	}
	return screen.AllViewed
}

// NoMatch is what a filter that leaves nothing says.
func (diffView) NoMatch() string { return screen.NoMatch }

// ListHTML is the list of files. A template for it would take longer than reading the change.
func (d diffView) ListHTML() template.HTML {
	var out strings.Builder
	for i, row := range d.Rows {
		slash, threads := strings.LastIndexByte(row.Path, '/'), ""
		if row.Threads > 0 {
			threads = fmt.Sprintf(`<span class="mark">%d</span>`, row.Threads)
		}
		title := strings.Join(append([]string{row.Name(), string(row.Status)}, row.Remarks()...), ", ")
		class, labels := "", tourLabels(d.Rows, i)
		if labels != "" {
			class = ` class="labelled"`
		}
		fmt.Fprintf(&out, `<button%s tabindex="-1" data-index="%d" data-viewed="%s" data-letter="%s" title="%s">%s<b>%s</b> <small><bdi>%s</bdi></small>%s%s</button>`,
			class, row.Index, row.Viewed, strings.ToUpper(string(row.Status[:1])), page.Text(title), labels,
			page.Text(row.Path[slash+1:]), page.Text(row.Path[:max(slash, 0)]), threads, page.Sizes(row.DiffFile))
	}
	return template.HTML(out.String())
}

// tourLabels is what the tour has above one row of the list.
func tourLabels(rows screen.FileList, i int) string {
	if rows.StartsTheRest(i) {
		return `<span class="stop rest">` + screen.NotInTour + `</span>`
	}
	var out strings.Builder
	for _, stop := range rows[i].Stops {
		fmt.Fprintf(&out, `<span class="stop">%s <span class="risk">%s</span></span>`, page.Text(stop.Title()), page.Text(stop.Warning()))
	}
	return out.String()
}
