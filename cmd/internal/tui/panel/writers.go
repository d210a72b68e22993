package panel

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/output"
	"git-ws/cmd/internal/tui/ui"
	reviewwriters "git-ws/review/writers"
)

// Writers lists the writers, starts and stops them, and shows the output of the one under the cursor.
func Writers() ui.View { return &writers{} }

type writers struct {
	plain
	list   []reviewwriters.WriterInfo
	cursor ui.Cursor
	// delivery is how the writer under the cursor would hear of work.
	delivery reviewwriters.Delivery
	log      output.View
	// inLog means that the output takes the keys, and the list is down to one line.
	inLog bool
	// listEnd and logTop are the lines at which those were last drawn.
	listEnd, logTop int
}

func (*writers) Scope() keys.Scope { return keys.Writers }

// Init reads the writers. The cursor keeps to its own, and starts on the one that matters most.
func (w *writers) Init(state *ui.State) ui.Request {
	was := w.chosen().Name
	var err error
	if w.list, err = state.Writers(); err != nil {
		return ui.Fail{Err: err}
	}
	for _, isWanted := range []func(reviewwriters.WriterInfo) bool{
		func(writer reviewwriters.WriterInfo) bool { return writer.Name == was },
		reviewwriters.WriterInfo.IsStuck,
		func(writer reviewwriters.WriterInfo) bool { return writer.Activity != reviewwriters.Gone },
	} {
		if at := slices.IndexFunc(w.list, isWanted); at >= 0 {
			w.cursor.Row = at
			break
		}
	}
	if err := w.choose(state); err != nil {
		return ui.Fail{Err: err}
	}
	return w.log.Init(state)
}

// chosen is the writer under the cursor. It has no name while there are none.
func (w *writers) chosen() reviewwriters.WriterInfo {
	if len(w.list) == 0 {
		return reviewwriters.WriterInfo{}
	}
	return w.list[min(w.cursor.Row, len(w.list)-1)]
}

// choose brings what is below the list in line with the cursor.
func (w *writers) choose(state *ui.State) error {
	w.log.Narrow(w.chosen().Name)
	deliveries, err := reviewwriters.Deliveries(state.Workspace, w.chosen().Name)
	if err == nil {
		w.delivery = deliveries[0]
	}
	return err
}

func (w *writers) Update(state *ui.State, msg tea.Msg) ui.Request {
	if _, changed := msg.(ui.Changed); changed {
		return w.Init(state)
	}
	return w.log.Update(state, msg)
}

func (w *writers) Handle(state *ui.State, input ui.Input) (ui.Request, bool) {
	if request := w.request(state, input.Action); request != nil {
		return request, true
	}
	isStep := input.Action == keys.Up || input.Action == keys.Down
	switch {
	case input.Action == keys.Output || input.Action == keys.Back && w.inLog:
		w.inLog = !w.inLog
	case !w.inLog && (isStep && len(w.list) > 1 || input.Click != nil && input.Click.Y < w.listEnd):
		w.cursor.Handle(input.Below(titleHeight), len(w.list))
		if err := w.choose(state); err != nil {
			return ui.Fail{Err: err}, true
		}
	default:
		return w.log.Handle(state, input.Below(w.logTop))
	}
	return nil, true
}

// request is what an action asks of the program, if anything.
func (w *writers) request(state *ui.State, action keys.Action) ui.Request {
	writer := w.chosen()
	name, isGone := writer.Name, writer.Activity == reviewwriters.Gone
	switch {
	case action == keys.Writer:
		return ui.Pop{}
	case !slices.Contains([]keys.Action{keys.Open, keys.Start, keys.Fresh, keys.Stop}, action):
		return nil
	case name == "":
		return ui.Say{Text: "There is no writer yet."}
	case action == keys.Open && writer.Permission != nil:
		return ui.Push{View: Permission(name)}
	case !isGone && !writer.Run:
		return ui.Say{Text: fmt.Sprintf("%s runs in a terminal of its own, and is started and stopped there.", name)}
	case action == keys.Stop && isGone:
		return ui.Say{Text: fmt.Sprintf("%s is not running.", name)}
	case action == keys.Stop:
		return ui.Stop{Writer: name}
	case isGone:
		return ui.Start{Writer: name, Fresh: action == keys.Fresh}
	case action == keys.Fresh:
		return ui.Confirm{Question: fmt.Sprintf("Stop %s, and start it in a new conversation?", name), Then: ui.Start{Writer: name, Fresh: true}}
	}
	return ui.Say{Text: fmt.Sprintf("%s is running already; %s nudges it.", name, state.Keys.Key(keys.Remind))}
}

func (w *writers) Hints(*ui.State) []keys.Action {
	var hints []keys.Action
	switch writer := w.chosen(); {
	case writer.Name == "":
		return []keys.Action{keys.Back}
	case writer.Permission != nil:
		hints = []keys.Action{keys.Open, keys.Stop}
	case writer.Run:
		hints = []keys.Action{keys.Stop, keys.Remind, keys.Fresh}
	case writer.Activity != reviewwriters.Gone:
		hints = []keys.Action{keys.Remind}
	case writer.Runnable:
		hints = []keys.Action{keys.Open, keys.Fresh}
	}
	return append(hints, keys.Output, keys.Back)
}

// Word implements [ui.Worder].
func (w *writers) Word(_ *ui.State, action keys.Action) string {
	switch {
	case action == keys.Open && w.chosen().Permission != nil:
		return "see its request"
	case action == keys.Open && w.delivery.Conversation != "":
		return "resume"
	case action == keys.Open:
		return "start"
	case action == keys.Remind && len(w.list) > 1:
		return "nudge all"
	case action == keys.Remind:
		return "nudge"
	case action == keys.Output && w.inLog:
		return "list"
	}
	return ""
}
