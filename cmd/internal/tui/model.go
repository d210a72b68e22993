package tui

import (
	"errors"
	"slices"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/service"
	"git-ws/cmd/internal/tui/attention"
	"git-ws/cmd/internal/tui/diffview"
	"git-ws/cmd/internal/tui/pane"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/screen"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// model is the program. It finishes with each message, acts included, before it
// takes the next, so that keys land in the order in which they were pressed.
type model struct {
	state  ui.State
	caller attention.Caller
	away   bool
	// trouble is why the workspace cannot be read just now. Its last snapshot stays on screen.
	trouble error
	// sight knows what the user has had time to see, up to the edition that was shown last.
	sight screen.Sight
	shown workspace.Edition
	// elsewhere has the workspace of each permission request that waits in another.
	elsewhere []workspace.Name
	// standing is what the header says of the workspace, which was entered on the branch openedOn.
	standing, openedOn string
	// missed is the writer that the user was last told is not running.
	missed review.WriterName
	// switching has the words for each writer that is being started or stopped.
	switching map[review.WriterName]string
	// exchanging has the words for a pull or a push that waits for the forge.
	exchanging   string
	exchangeNews <-chan string

	approvals approvals
	// checksOf is the workspace whose checks the state has.
	checksOf workspace.Name
	// comparing reads the approvals, and judging the checks.
	comparing, judging oneAtATime

	width, height int
	// bodyHeight is the number of lines that the views were last given.
	bodyHeight int
	stack      []ui.View
	pane       *pane.View // nil while it is closed
	inPane     bool
	// watch follows the working tree while a diff is open, which watching says even if that has failed.
	watch    ui.Watch
	watching bool

	prompt  *prompt
	confirm *ui.Confirm
	notice  notice
	// now has a busy writer hear the next answer at once.
	now bool

	// loads are what the present message has started.
	loads []tea.Cmd
}

func newModel(opts service.UI) (*model, error) {
	config, err := opts.Repo.Config()
	if err != nil {
		return nil, err
	}
	m := &model{state: ui.State{Repo: opts.Repo, Adapters: opts.Adapters}, switching: map[review.WriterName]string{}}
	if m.state.Keys, err = keys.Load(config); err != nil {
		return nil, err
	}
	if m.state.Clock, err = screen.NewClock(config); err != nil {
		return nil, err
	}
	if m.state.Email, err = opts.Repo.Email(); err != nil {
		return nil, err
	}
	if err := errors.Join(writers.MakeAwayDir(), m.arrive(opts.Name)); err != nil || opts.Diff == nil {
		return m, err
	}
	m.push(diffview.Of(*opts.Diff))
	return m, nil
}

// Init implements [tea.Model].
func (m *model) Init() tea.Cmd { return m.started() }

// Update implements [tea.Model].
func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	m.take(msg)
	m.watchTree()
	return m, m.started()
}

func (m *model) started() tea.Cmd {
	loads := m.loads
	m.loads = nil
	return tea.Batch(loads...)
}

// take deals with a message or a request, and shows any error.
func (m *model) take(msg tea.Msg) {
	switch msg := msg.(type) {
	case nil:
	case ui.Request:
		m.report(m.carryOut(msg))
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
		if m.prompt != nil {
			m.prompt.field.resize(m.width)
		}
	case tea.KeyPressMsg:
		m.report(m.press(msg))
	case tea.PasteMsg:
		m.report(m.paste(msg.Content))
	case tea.MouseClickMsg:
		m.click(msg)
	case tea.MouseWheelMsg:
		m.scroll(msg)
	case changed:
		m.refresh()
	case tea.FocusMsg: // The user may be back from editing a file, which may not be watched.
		m.refresh()
		if m.watch.Partial {
			m.treeChanged()
		}
	case ui.Watched:
		m.takeWatched(msg)
	case edited:
		m.report(m.resumePrompt(msg))
	case approvals:
		m.takeApprovals(msg)
	case judgedChecks:
		m.takeChecks(msg)
	case switched:
		m.finishSwitch(msg)
	case exchangeNews:
		m.takeExchangeNews(msg)
	case exchanged:
		m.finishExchange(msg)
	default:
		m.broadcast(msg)
	}
}

// carryOut does what a view has asked for.
func (m *model) carryOut(request ui.Request) error {
	switch request := request.(type) {
	case ui.Load:
		m.loads = append(m.loads, tea.Cmd(request))
	case ui.Several:
		for _, each := range request {
			m.take(each)
		}
	case ui.Push:
		m.push(request.View)
	case ui.Pop:
		m.pop()
	case ui.Switch:
		return m.switchTo(request.Name)
	case ui.Do:
		switch request.Name {
		case action.Start, action.Stop:
			m.switchWriter(action.Request(request))
		case action.PushPR:
			return m.exchange(action.Request(request))
		default:
			return m.execute(action.Request(request))
		}
	case ui.Offer:
		return m.takeUp(action.Offer(request))
	case ui.Ask:
		return m.ask(request)
	case ui.Confirm:
		m.confirm = &request
	case ui.Say:
		m.say(request.Text + m.describe(request.Delivery))
	case ui.Fail:
		return request.Err
	}
	return nil
}

// broadcast gives a message to every view, in sight or not, and only then carries out their requests.
func (m *model) broadcast(msg tea.Msg) {
	views := slices.Clone(m.stack)
	if m.pane != nil {
		views = append(views, m.pane)
	}
	requests := make(ui.Several, len(views))
	for i, view := range views {
		requests[i] = view.Update(&m.state, msg)
	}
	m.take(requests)
}
