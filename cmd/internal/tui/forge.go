package tui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/panel"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/action"
	"git-ws/review/screen"
)

// exchangeNews says how far a pull has come. More may follow.
type exchangeNews struct {
	words string
	more  <-chan string
}

// exchanged is the end of a pull from the forge, or of a push to it.
type exchanged struct {
	name    action.Name
	receipt action.Receipt
	err     error
}

// exchange waits for the forge in the background. One exchange runs at a time.
func (m *model) exchange(request action.Request) error {
	if m.exchanging != "" {
		return ui.Refusal(m.exchanging + " Try again when that is done.")
	}
	ws, news := m.state.Workspace, make(chan string, 1)
	m.exchanging, m.exchangeNews = request.Progress(), news
	m.take(ui.Batch(awaitNews(news), ui.Load(func() tea.Msg {
		defer close(news)
		receipt, err := action.ExecuteTelling(ws, request, func(words string) {
			select {
			case news <- words:
			default: // The screen is behind, and the forge need not wait for it.
			}
		})
		return exchanged{request.Name, receipt, err}
	})))
	return nil
}

func awaitNews(news <-chan string) ui.Load {
	return func() tea.Msg {
		if words, found := <-news; found {
			return exchangeNews{words, news}
		}
		return nil
	}
}

func (m *model) takeExchangeNews(news exchangeNews) {
	if news.more == m.exchangeNews {
		m.exchanging = news.words
		m.take(awaitNews(news.more))
	}
}

// finishExchange closes a preview that has been posted, and reads one again that has not.
func (m *model) finishExchange(result exchanged) {
	m.exchanging, m.exchangeNews = "", nil
	m.refresh()
	if result.name == action.PushPR && panel.IsPosting(m.active()) {
		if m.pop(); result.err != nil {
			m.push(panel.Posting())
		}
	}
	if result.err != nil {
		m.report(result.err)
		return
	}
	m.tellReceipt(result.receipt)
}

// pullRequest names the workspace's in the header, with the keys for it.
func (m *model) pullRequest() string {
	address := m.state.Snapshot.PullRequest()
	if address == "" {
		return ""
	}
	post := ui.Dim.Text(m.state.Keys.Key(keys.PushPR) + " post")
	if count := screen.Unposted(m.state.Snapshot.Workspace); count > 0 {
		post = ui.Yellow.Text(fmt.Sprintf("%s post %d", m.state.Keys.Key(keys.PushPR), count))
	}
	// In the other order, the two keys would read as a parenthesis.
	return ui.Dim.Text(fmt.Sprintf("PR #%d · ", address.Number())) + post + ui.Dim.Text(" · "+m.state.Keys.Key(keys.PullPR)+" pull ")
}
