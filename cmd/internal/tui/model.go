package tui

import (
	"errors"
	"slices"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/service"
	"git-ws/cmd/internal/tui/attention"
	"git-ws/cmd/internal/tui/pane"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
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
	recent  []change
	// missed is the writer that the user was last told is not running.
	missed review.WriterName
	// switching has the words for each writer that is being started or stopped.
	switching map[review.WriterName]string

	width, height int
	stack         []ui.View
	pane          *pane.View // nil while it is closed
	inPane        bool

	prompt   *prompt
	question *question
	notice   notice
	urgency  writers.Urgency

	// commands are what the present message has started.
	commands []tea.Cmd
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
	if m.state.Email, err = opts.Repo.Email(); err != nil {
		return nil, err
	}
	return m, errors.Join(writers.ExpectAway(), m.arrive(opts.Name))
}

// Init implements [tea.Model].
func (m *model) Init() tea.Cmd { return m.started() }

// Update implements [tea.Model].
func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	m.take(msg)
	return m, m.started()
}

func (m *model) started() tea.Cmd {
	commands := m.commands
	m.commands = nil
	return tea.Batch(commands...)
}

func (m *model) take(msg tea.Msg) {
	switch msg := msg.(type) {
	case nil:
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
		if m.prompt != nil {
			m.prompt.field.resize(m.width)
		}
	case tea.KeyPressMsg:
		m.press(msg)
	case tea.PasteMsg:
		m.paste(msg.Content)
	case tea.MouseClickMsg:
		m.click(msg)
	case tea.MouseWheelMsg:
		m.scroll(msg)
	case changed, tea.FocusMsg: // The user may be back from editing a file, which nothing watches.
		m.refresh()
	case edited:
		m.resumePrompt(msg)
	case ui.Load:
		m.commands = append(m.commands, tea.Cmd(msg))
	case ui.Several:
		for _, request := range msg {
			m.run(request)
		}
	case ui.Push:
		m.push(msg.View)
	case ui.Pop:
		m.pop()
	case ui.Switch:
		m.report(m.switchTo(msg.Name))
	case ui.Do:
		m.report(m.do(msg.Act, m.sight()))
	case ui.Ask:
		m.ask(msg)
	case ui.Confirm:
		m.question = &question{Confirm: msg, sight: m.sight()}
	case ui.Say:
		m.tell(msg)
	case ui.Start:
		m.start(msg)
	case ui.Stop:
		m.stop(msg.Writer)
	case switched:
		m.finishSwitch(msg)
	case ui.Permit:
		m.report(m.permit(msg))
	case ui.Fail:
		m.report(msg.Err)
	default:
		m.broadcast(msg)
	}
}

// run carries out a request.
func (m *model) run(request ui.Request) { m.take(request) }

// broadcast gives a message to every view, in sight or not, and only then carries out their answers.
func (m *model) broadcast(msg tea.Msg) {
	views := slices.Clone(m.stack)
	if m.pane != nil {
		views = append(views, m.pane)
	}
	answers := make([]ui.Request, len(views))
	for i, view := range views {
		answers[i] = view.Update(&m.state, msg)
	}
	for _, answer := range answers {
		m.run(answer)
	}
}
