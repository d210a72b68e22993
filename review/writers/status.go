package writers

import (
	"cmp"
	"maps"
	"slices"

	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// Status is where a workspace stands.
type Status struct {
	Name   workspace.Name `json:"workspace"`
	Goal   string         `json:"goal"`
	Commit review.Hash    `json:"commit"`
	Counts view.Counts    `json:"counts"`
	// Finished means that the review has ended.
	Finished bool `json:"finished,omitempty"`
	// FinishWaits means that a teammate has ended it, and that writers here go on until that is accepted.
	FinishWaits bool `json:"finish_waits,omitempty"`
	// Unaccepted counts the pulled changes that wait beside those of headings: a goal, rules, a drop.
	Unaccepted int            `json:"unaccepted,omitempty"`
	Writers    []WriterStatus `json:"writers"`
	// Shared has the shared state, by key.
	Shared map[string]string `json:"shared,omitempty"`
	// Holding means that the user's new subjects are held back.
	Holding bool `json:"holding,omitempty"`
}

// WriterStatus is what one writer is doing.
type WriterStatus struct {
	Name     review.WriterName `json:"name"`
	Activity Activity          `json:"activity"`
	// Steered means that its client's hooks, or a runner, are at work. Run means the latter.
	Steered bool `json:"steered"`
	Run     bool `json:"run"`
	// Holds and Title name the question that it is on, if any.
	Holds review.ID `json:"holds"`
	Title string    `json:"title"`
	// Trouble says what holds a runner up, or why it ended.
	Trouble    string      `json:"trouble,omitempty"`
	Permission *Permission `json:"permission,omitempty"`

	hasWork, awaitsPart bool
}

// StatusOf says what waits on whom in a snapshot of the workspace, and what each writer is on. It lists
// the writers that are running, and those that are gone but hold a question, are addressed, or failed.
func StatusOf(ws *workspace.Workspace, snapshot *workspace.Snapshot) (Status, error) {
	status := Status{
		Name: ws.Name(), Goal: snapshot.Goal(), Shared: snapshot.Shared().Map(), Commit: snapshot.Commit,
		Counts: view.Count(snapshot.Headings()), Writers: []WriterStatus{},
		Finished: snapshot.IsFinished(), FinishWaits: snapshot.HasFinish() && !snapshot.IsFinished(),
	}
	if !snapshot.Pending().NoWriter {
		status.Unaccepted = len(view.WaitingBesideHeadings(snapshot.Workspace))
	}
	table, err := loadRoster(ws.Repo())
	if err != nil {
		return Status{}, err
	}
	if status.Holding, err = ws.IsHolding(); err != nil {
		return Status{}, err
	}
	var running []review.WriterName
	for _, id := range table.in(ws.Name()) {
		session := table.Sessions[id]
		writer := status.writer(session.Writer)
		writer.Activity, writer.Steered = session.shownActivity(), session.Hooked
		if writer.Permission, err = pendingPermission(ws.Repo(), id, session); err != nil {
			return Status{}, err
		}
		if session.Run != nil {
			writer.Run, writer.Trouble = true, session.Run.Trouble
		}
		running = append(running, session.Writer)
	}
	var owner string
	accepted := snapshot.Accepted()
	if len(accepted.InState(review.Working)) > 0 { // A prompt is spared git's configuration otherwise.
		owner, err = ws.Repo().Email()
	}
	status.addWork(accepted, owner, running)
	return status, cmp.Or(err, status.addTrouble(ws, running))
}

// CurrentStatus is [StatusOf] the workspace as it is now.
func CurrentStatus(ws *workspace.Workspace) (Status, error) {
	snapshot, err := ws.Read()
	if err != nil {
		return Status{}, err
	}
	return StatusOf(ws, snapshot)
}

// Asking lists the writers whose permission request can be answered from here.
func (s Status) Asking() []WriterStatus {
	return slices.DeleteFunc(slices.Clone(s.Writers), func(writer WriterStatus) bool { return writer.Permission == nil })
}

// addTrouble says what is wrong with the writers that are gone, and have failed or are waited for.
func (s *Status) addTrouble(ws *workspace.Workspace, running []review.WriterName) error {
	all, err := loadStats(ws)
	if err != nil {
		return err
	}
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(name review.WriterName) bool { return all[name].Trouble == "" })
	for _, writer := range s.Writers {
		names = append(names, writer.Name)
	}
	for _, name := range names {
		if slices.Contains(running, name) {
			continue
		}
		profile, err := LoadProfile(ws.Repo(), name)
		if err != nil {
			return err
		}
		if trouble := all[name].troubleOf(profile); trouble != "" {
			s.writer(name).Trouble = trouble
		}
	}
	return nil
}

// writer finds a writer's line, or adds one for a writer that is gone.
func (s *Status) writer(name review.WriterName) *WriterStatus {
	index := slices.IndexFunc(s.Writers, func(writer WriterStatus) bool { return writer.Name == name })
	if index < 0 {
		index, s.Writers = len(s.Writers), append(s.Writers, WriterStatus{Name: name, Activity: Gone})
	}
	return &s.Writers[index]
}

// addWork says what each of the owner's writers holds and has left. A teammate's may have the same names.
func (s *Status) addWork(ws *review.Workspace, owner string, running []review.WriterName) {
	for _, question := range ws.Where(func(h review.Heading) bool { return h.State().Turn() == review.WritersTurn }) {
		if holder := question.HeldBy(); holder.Writer != "" && holder.Owner == owner {
			writer := s.writer(holder.Writer)
			writer.Holds, writer.Title = question.ID(), question.Title()
		} else if holder.Writer == "" && question.For() != "" {
			s.writer(question.For())
		}
	}
	for i := range s.Writers {
		writer := &s.Writers[i]
		if writer.Activity != Idle && writer.Activity != Gone {
			continue
		}
		others := slices.DeleteFunc(slices.Clone(running), func(name review.WriterName) bool { return name == writer.Name })
		writerView := review.WriterView{Workspace: ws, Writer: review.Holder{Writer: writer.Name, Owner: owner}, Others: others}
		writer.hasWork = writerView.CanGoOn()
		writer.awaitsPart = !writer.hasWork && len(writerView.Work()) > 0
	}
}

// Doing says in a few words what a writer is doing.
func (w WriterStatus) Doing() string {
	switch {
	case w.Activity == NeedsPermission:
		return "waiting for a permission"
	case w.Activity == AwaitsPlan:
		return "waiting for you to decide on its plan"
	case w.Activity == Waiting:
		return "waiting for you"
	case w.Activity == Idle && w.awaitsPart:
		return "waiting for a delegate"
	case w.Activity == Idle && w.hasWork:
		return "idle with work left"
	case w.Activity == Idle:
		return "idle with nothing left"
	case w.Activity == Gone: // It may never have run.
		return "not running"
	}
	return string(w.Activity)
}

// IsStuck reports whether the writer cannot go on without the user.
func (w WriterStatus) IsStuck() bool {
	return w.Activity == NeedsPermission || w.Activity == RateLimited || w.Trouble != "" ||
		w.Activity == Gone && (w.hasWork || w.Holds != "")
}

// WriterInfo is a writer that is set up or has been at work, running or not.
type WriterInfo struct {
	WriterStatus
	Agent       review.WriterName `json:"agent"`
	Description string            `json:"description"`
	// Runnable means that [Start] knows how to start it.
	Runnable bool `json:"runnable"`
	// Turns and Seconds are what runners have counted for it in this workspace.
	Turns   int     `json:"turns"`
	Seconds float64 `json:"seconds"`
}

// List adds to the writers of a status those that git config names and those that have worked here.
func List(ws *workspace.Workspace, status Status) ([]WriterInfo, error) {
	all, statsErr := loadStats(ws)
	profiles, profileErr := Profiles(ws.Repo())
	table, rosterErr := loadRoster(ws.Repo())
	if err := cmp.Or(statsErr, profileErr, rosterErr); err != nil {
		return nil, err
	}
	rest := slices.Collect(maps.Keys(all))
	for _, profile := range profiles {
		rest = append(rest, profile.Name)
	}
	for _, had := range table.Bindings {
		if had.Workspace == ws.Name() {
			rest = append(rest, had.Writer)
		}
	}
	status.Writers = slices.Clone(status.Writers)
	for _, name := range slices.Sorted(slices.Values(rest)) {
		status.writer(name)
	}

	infos := make([]WriterInfo, len(status.Writers))
	for i, writer := range status.Writers {
		profile, err := LoadProfile(ws.Repo(), writer.Name)
		if err != nil {
			return nil, err
		}
		_, last := table.lastBinding(ws.Name(), writer.Name)
		if writer.Activity == Gone {
			writer.Trouble = cmp.Or(writer.Trouble, profile.Fault())
		}
		profile, stats := profile.withLastAgent(last), all[writer.Name]
		infos[i] = WriterInfo{
			WriterStatus: writer, Agent: profile.Agent, Description: profile.Description, Runnable: profile.CanRun(),
			Turns: stats.Turns, Seconds: stats.Time.Seconds(),
		}
	}
	return infos, nil
}

// ListIn is [List] for a caller that has no status.
func ListIn(ws *workspace.Workspace, snapshot *workspace.Snapshot) ([]WriterInfo, error) {
	status, err := StatusOf(ws, snapshot)
	if err != nil {
		return nil, err
	}
	return List(ws, status)
}

// NamesOf names each writer of a list.
func NamesOf(listed []WriterInfo) (names []review.WriterName) {
	for _, writer := range listed {
		names = append(names, writer.Name)
	}
	return names
}
