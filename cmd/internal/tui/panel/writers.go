package panel

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/output"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/action"
	"git-ws/review/writers"
)

// Writers lists the writers, starts and stops them, and shows the output of the one under the cursor.
func Writers() Panel { return &writerList{plain: plain{"writers"}} }

type writerList struct {
	plain
	list   []writers.WriterInfo
	cursor ui.Cursor
	// delivery is how the writer under the cursor would hear of work.
	delivery writers.Delivery
	log      output.View
	// inLog means that the output takes the keys, and the list is down to one line.
	inLog bool
	// listEnd and logTop are the lines at which those were last drawn.
	listEnd, logTop int
}

func (*writerList) Scope() keys.Scope { return keys.Writers }

// Init reads the writers. The cursor keeps to its own, and starts on the one that matters most.
func (w *writerList) Init(state *ui.State) ui.Request {
	was := w.chosen().Name
	var err error
	if w.list, err = state.Writers(); err != nil {
		return ui.Fail{Err: err}
	}
	for _, isWanted := range []func(writers.WriterInfo) bool{
		func(writer writers.WriterInfo) bool { return writer.Name == was },
		writers.WriterInfo.IsStuck,
		func(writer writers.WriterInfo) bool { return writer.Activity != writers.Gone },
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
func (w *writerList) chosen() writers.WriterInfo { return ui.Under(w.cursor, w.list) }

// choose brings what is below the list in line with the cursor.
func (w *writerList) choose(state *ui.State) error {
	w.log.Narrow(w.chosen().Name)
	deliveries, err := writers.Deliveries(state.Workspace, w.chosen().Name)
	if err == nil {
		w.delivery = deliveries[0]
	}
	return err
}

func (w *writerList) Update(state *ui.State, msg tea.Msg) ui.Request {
	if _, changed := msg.(ui.Changed); changed {
		return w.Init(state)
	}
	return w.log.Update(state, msg)
}

func (w *writerList) Handle(state *ui.State, input ui.Input) (ui.Request, bool) {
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
func (w *writerList) request(state *ui.State, key keys.Action) ui.Request {
	writer := w.chosen()
	name, isGone := writer.Name, writer.Activity == writers.Gone
	switch {
	case key == keys.Writer:
		return ui.Pop{}
	case !slices.Contains([]keys.Action{keys.Open, keys.Start, keys.Fresh, keys.Stop}, key):
		return nil
	case name == "":
		return ui.Say{Text: "There is no writer yet."}
	case key == keys.Open && writer.Permission != nil:
		return ui.Push{View: Permission(name)}
	case !isGone && !writer.Run:
		return ui.Say{Text: fmt.Sprintf("%s runs in a terminal of its own, and is started and stopped there.", name)}
	case key == keys.Stop && isGone:
		return ui.Say{Text: fmt.Sprintf("%s is not running.", name)}
	case key == keys.Stop:
		return ui.Do{Name: action.Stop, Writer: name}
	case isGone:
		return ui.Do{Name: action.Start, Writer: name, Fresh: key == keys.Fresh}
	case key == keys.Fresh:
		return ui.Confirm{Question: fmt.Sprintf("Stop %s, and start it in a new conversation?", name), Then: ui.Do{Name: action.Start, Writer: name, Fresh: true}}
	}
	return ui.Say{Text: fmt.Sprintf("%s is running already; %s nudges it.", name, state.Keys.Key(keys.Remind))}
}

func (w *writerList) Hints(*ui.State) []keys.Action {
	var hints []keys.Action
	switch writer := w.chosen(); {
	case writer.Name == "":
		return []keys.Action{keys.Back}
	case writer.Permission != nil:
		hints = []keys.Action{keys.Open, keys.Stop}
	case writer.Run:
		hints = []keys.Action{keys.Stop, keys.Remind, keys.Fresh}
	case writer.Activity != writers.Gone:
		hints = []keys.Action{keys.Remind}
	case writer.Runnable:
		hints = []keys.Action{keys.Open, keys.Fresh}
	}
	return append(hints, keys.Output, keys.Back)
}

// Word implements [ui.Worder].
func (w *writerList) Word(_ *ui.State, key keys.Action) string {
	switch {
	case key == keys.Open && w.chosen().Permission != nil:
		return "see its request"
	case key == keys.Open && w.delivery.Conversation != "":
		return "resume"
	case key == keys.Open:
		return "start"
	case key == keys.Remind && len(w.list) > 1:
		return "nudge all"
	case key == keys.Remind:
		return "nudge"
	case key == keys.Output && w.inLog:
		return "list"
	}
	return ""
}
