package diffview

import (
	"cmp"
	"slices"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/workspace"
)

// loader is how far the view has got with reading its change.
type loader struct {
	// asked is what was last asked for, and stepsAhead how many commits on from that the user has gone since.
	asked      screen.ReviewQuery
	stepsAhead int
	// loads numbers the loads, so that only the newest is shown. Then is what the cursor does after it.
	loads int
	then  arrival
	// stale means that something has changed since the load began, and adjusted that the user has unfolded or widened a file.
	loading, stale, adjusted bool
	// left is where the reader was in the whole change, while one commit is shown.
	left screen.Bookmark
	// fetching means that files are being read ahead. Epoch counts the times that those which had been were dropped.
	fetching bool
	epoch    int
	// digest stands for the change that is drawn, since digestedAt. Before that it was earlier.
	digest, earlier review.ChangeDigest
	digestedAt      time.Time
	hasDigest       bool
}

// arrival says what the cursor does when a load ends.
type arrival int

const (
	stay    arrival = iota // on the line that it is on by then
	restart                // at the top or, back from a commit, where it left
	resume                 // at the query's place, or else where this change was last left
)

// source is what a load reads. Nothing changes any of it meanwhile.
type source struct {
	repo     *workspace.Repo
	ws       *workspace.Workspace
	snapshot *workspace.Snapshot
	email    string
}

func sourceOf(state *ui.State) source {
	return source{state.Repo, state.Workspace, state.Snapshot, state.Email}
}

type loaded struct {
	view   *View
	number int
	change *screen.Review
	list   screen.FileList
	listed *workspace.Snapshot
	// opening is where the cursor is meant to go, and files has what was read around it.
	opening screen.Opening
	files   []*file
	err     error
}

// job is one load. Last is the change that is on screen, if any, and mark the line to read around.
type job struct {
	source
	query screen.ReviewQuery
	steps int
	then  arrival
	last  *screen.Review
	mark  screen.Bookmark
	reach int
}

func (v *View) load(state *ui.State, asked screen.ReviewQuery, then arrival) ui.Request {
	v.loads++
	v.asked, v.then, v.loading, v.stale, v.adjusted = asked, then, true, false, false
	j := job{source: sourceOf(state), query: asked, steps: v.stepsAhead, then: then, last: v.change, mark: v.left, reach: v.height}
	if _, ok := v.current(); ok && then == stay {
		j.mark = v.anchor(v.at.row).mark
	}
	result := loaded{view: v, number: v.loads, listed: state.Snapshot}
	run := sync.OnceValue(func() tea.Msg {
		result.err = j.run(&result)
		return result
	})
	if v.change == nil { // Git works while the terminal is being set up.
		go run()
	}
	return ui.Load(run)
}

func (j *job) run(result *loaded) (err error) {
	if result.change, err = j.open(); err != nil {
		return err
	}
	change := result.change
	if result.list, err = change.List(j.ws, j.snapshot); err != nil {
		return err
	}
	if j.then == restart && change.Step != nil {
		j.mark = screen.Bookmark{}
	}
	switch {
	case j.then == resume && j.query.At.Path != "":
		result.opening, err = change.Open(j.snapshot, j.query.At)
	case j.mark.Path == "":
		first, _ := result.list.NextUnviewed(-1)
		result.opening.Position = screen.Position{File: first, Hunk: screen.AtFile}
	default:
		result.opening.Position, err = change.Locate(j.mark)
	}
	at := result.opening.File
	result.files = j.read(change, at-j.reach/2, at+j.reach+1)
	return err
}

// open lists the files. The first time, that is all that it does.
func (j *job) open() (_ *screen.Review, err error) {
	if j.then == resume && j.query.At.Path == "" && j.ws != nil {
		if j.mark, err = screen.LastBookmark(j.ws, j.query); err != nil {
			return nil, err
		}
		j.query.Commit = j.mark.Commit
	}
	if j.last == nil {
		return screen.OpenReview(j.repo, j.ws, j.snapshot, j.query)
	}
	if j.steps != 0 {
		if j.last.Step == nil || !j.last.Complete { // Its commits may be unknown, or from the middle of a rebase.
			if j.last, err = j.last.Reload(j.ws, j.snapshot, j.query); err != nil {
				return nil, err
			}
		}
		j.query.Commit = j.last.StepBy(j.steps).Commit
	}
	return j.last.Reload(j.ws, j.snapshot, j.query)
}

// reload waits for a load that is under way, so that a burst of writes runs one git at a time.
func (v *View) reload(state *ui.State) ui.Request {
	switch {
	case v.loading:
		v.stale = true
		return nil
	case v.change == nil:
		return v.load(state, v.asked, resume)
	}
	return v.load(state, v.asked, stay)
}

func (v *View) arrive(state *ui.State, msg loaded) ui.Request {
	if v.adjusted && v.then == stay { // It may lack what the user has just done.
		return v.load(state, v.asked, stay)
	}
	isFirst := v.change == nil
	v.loading, v.stepsAhead, v.err = false, 0, msg.err
	switch {
	case msg.err != nil && v.then != stay:
		v.change = nil
		v.setList(nil, nil)
	case msg.err != nil:
	case v.then == stay && v.change != nil:
		v.takeLive(state, msg)
	default:
		v.take(msg)
		v.open(state, msg.opening)
	}
	if isFirst && len(v.files) > 0 {
		return ui.Batch(v.follow(state), v.prepareColours())
	}
	return ui.Batch(v.follow(state), v.complete(state))
}

// complete starts on what the last load left out, or has missed.
func (v *View) complete(state *ui.State) ui.Request {
	if !v.loading && (v.stale || v.err == nil && !v.change.Complete) {
		return ui.Batch(v.readDigest(state), v.reload(state))
	}
	return v.readDigest(state)
}

func (v *View) take(msg loaded) {
	v.change, v.asked = msg.change, msg.change.ReviewQuery
	v.setList(msg.list, msg.listed)
	for _, f := range msg.files {
		v.files[f.Index] = f
	}
}

// setList takes in a list of files, and drops the files that were read by an earlier one.
func (v *View) setList(list screen.FileList, of *workspace.Snapshot) {
	v.list, v.kept, v.listed = list, list.Filter(v.filter), of
	v.files, v.fetching = make([]*file, len(list)), false
	v.epoch++
}

// open puts the cursor where a load says, with as much around it as goes with that.
func (v *View) open(state *ui.State, opening screen.Opening) {
	v.detour = nil
	v.extent, v.hunk, v.note, v.selecting, v.held, v.at = everyFile, opening.Hunk, opening.Note, false, nil, spot{file: opening.File}
	switch {
	case opening.EveryLine:
		v.extent = oneFile
	case opening.InHunk:
		v.extent = oneHunk
	}
	if v.column = review.NewSide; v.then == resume {
		v.column = v.asked.At.Side
	}
	if len(v.files) > 0 {
		v.goTo(state, opening.Position)
	}
	if v.then == restart && v.change.Step != nil {
		v.at.row = 0 // Its message comes first.
	}
}

// follow catches up with the workspace: its threads, its marks, and which change is meant.
func (v *View) follow(state *ui.State) ui.Request {
	if v.change == nil || state.Snapshot == nil {
		return nil
	}
	heading, hasHeading := v.headings.find(state.Snapshot, v.asked.Heading)
	isAnother := hasHeading && v.change.IsOutdated(heading) || v.listed == nil || v.listed.Review() != state.Snapshot.Review() ||
		v.change.HasOtherTour(state.Snapshot)
	was := v.anchors(state)
	list, err := v.change.List(state.Workspace, state.Snapshot)
	if err != nil {
		return ui.Fail{Err: err}
	}
	sameMark := func(a, b screen.FileRow) bool { return a.Viewed == b.Viewed }
	if v.listed == nil || v.listed.Edition() != state.Snapshot.Edition() || !slices.EqualFunc(list, v.list, sameMark) {
		v.setList(list, state.Snapshot)
		v.restore(state, was)
		if isAnother {
			return v.reload(state)
		}
	}
	return nil
}

// fetched has files that were read ahead.
type fetched struct {
	view  *View
	epoch int
	files []*file
}

// prefetch has the files around the cursor read in the background. There are as many as a screen could show.
func (v *View) prefetch(state *ui.State) ui.Request {
	const atOnce, leastReach = 12, 24
	if v.fetching || len(v.files) == 0 {
		return nil
	}
	below, above := v.at.file, v.at.file
	for reach := max(v.height, leastReach); v.files[below] != nil && v.files[above] != nil; reach-- {
		if reach == 0 {
			return nil
		}
		below, _ = v.neighbour(below, 1)
		above, _ = v.neighbour(above, -1)
	}
	from := below
	if v.files[below] != nil {
		from = above - atOnce + 1
	}
	v.fetching = true
	src, change, result := sourceOf(state), v.change, fetched{view: v, epoch: v.epoch}
	return ui.Load(func() tea.Msg {
		result.files = src.read(change, from, from+atOnce)
		return result
	})
}

func (v *View) takeFiles(msg fetched) {
	if msg.view != v || msg.epoch != v.epoch {
		return
	}
	v.fetching = false
	for _, f := range msg.files {
		v.files[f.Index] = cmp.Or(v.files[f.Index], f)
	}
}

// need returns a file, which it reads now if that has not been done ahead.
func (v *View) need(state *ui.State, i int) *file {
	if v.files[i] == nil {
		v.files[i] = sourceOf(state).read(v.change, i, i+1)[0]
	}
	return v.files[i]
}

// adjust changes how the cursor's file is shown.
func (v *View) adjust(state *ui.State, how func(file int)) {
	v.holdStill(state, func() {
		how(v.at.file)
		v.forget(v.at.file)
	})
}

// forget has a file read again, after a change to how it is shown.
func (v *View) forget(file int) {
	v.files[file], v.fetching, v.adjusted = nil, false, true
	v.epoch++
}

// digested has what an approval of a change would name. It is "" if the change cannot be read, which approving then says.
type digested struct {
	change *screen.Review
	digest review.ChangeDigest
}

func (v *View) readDigest(state *ui.State) ui.Request {
	repo, change := state.Repo, v.change
	if change == nil || !change.Complete || !change.IsUnderReview() {
		return nil
	}
	return ui.Load(func() tea.Msg {
		content, err := code.ContentOf(repo, change.Change)
		if err != nil {
			return digested{change: change}
		}
		return digested{change, content.Digest}
	})
}

func (v *View) takeDigest(state *ui.State, msg digested) {
	if msg.change != v.change || v.hasDigest && msg.digest == v.digest {
		return
	}
	v.earlier = cmp.Or(v.seenDigest(state), msg.digest)
	v.digest, v.digestedAt, v.hasDigest = msg.digest, state.Clock.Now(), true
}

// seenDigest stands for the change that the user has had the time to see.
func (v *View) seenDigest(state *ui.State) review.ChangeDigest {
	if state.Clock.VisibleLongEnough(v.digestedAt) {
		return v.digest
	}
	return v.earlier
}
