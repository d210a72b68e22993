package agenttest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// Args are the arguments of a call of a tool.
type Args map[string]any

// Request is what a client asks of its model.
type Request struct {
	// Side means that it is no step of the conversation, but asks for a title, a summary or the like.
	Side bool
	// Tools are the names of the tools on offer.
	Tools []string
	// News is all the text since the model last spoke: results, prompts, and what hooks added.
	News string
	// Path and Body are the request as it came. The [Model] sets them.
	Path string
	Body []byte
}

// Reply is one step of the model: a call if it has a Tool, and otherwise the end of a turn.
type Reply struct {
	Text string
	Tool string
	Args Args
	// Status, if set, fails the request with that HTTP status.
	Status int
	// ID is unique to the reply. The [Model] sets it.
	ID string
}

// Dialect is a model API's wire format.
type Dialect interface {
	Read(path string, body []byte) (Request, error)
	Write(http.ResponseWriter, Request, Reply) error
}

// Model is a model server on loopback. It holds each request until the test replies to it.
type Model struct {
	// URL is the server's address, with no path.
	URL string

	tb      testing.TB
	dialect Dialect
	asked   chan *exchange
	pending *exchange
	over    chan struct{}
	// exited is closed when the client is known to have gone.
	exited chan struct{}
	// failing is the HTTP status that every request gets, or 0.
	failing atomic.Int32

	mutex sync.Mutex
	// sent is every request's body.
	sent []byte
}

type exchange struct {
	Request
	reply chan Reply
	// dropped is closed when the client hangs up.
	dropped <-chan struct{}
}

// replies numbers the replies of all models, since two sessions never share the id of a call.
var replies atomic.Int64

// NewModel starts a server that lasts as long as the test.
func NewModel(tb testing.TB, dialect Dialect) *Model {
	m := &Model{tb: tb, dialect: dialect, asked: make(chan *exchange, 64), over: make(chan struct{}), exited: make(chan struct{})}
	server := httptest.NewServer(http.HandlerFunc(m.serve))
	m.URL = server.URL
	tb.Cleanup(func() {
		close(m.over)
		server.Close()
	})
	return m
}

func (m *Model) serve(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil || r.Method != http.MethodPost {
		http.NotFound(w, r)
		return
	}
	m.mutex.Lock()
	m.sent = append(m.sent, body...)
	m.mutex.Unlock()
	request, err := m.dialect.Read(r.URL.Path, body)
	if err != nil {
		m.tb.Errorf("read the request to %s: %v", r.URL.Path, err)
		return
	}
	request.Path, request.Body = r.URL.Path, body

	reply := Reply{Text: "Nothing of note.", Status: int(m.failing.Load())}
	if reply.Status != 0 {
		w.Header().Set("Retry-After-Ms", "1") // or a client's own retries take minutes
	} else if !request.Side {
		asked := &exchange{request, make(chan Reply, 1), r.Context().Done()}
		m.asked <- asked
		select {
		case reply = <-asked.reply:
		case <-m.over:
			return
		}
	}
	reply.ID = fmt.Sprintf("%06d", replies.Add(1))
	if err := m.dialect.Write(w, request, reply); err != nil {
		m.tb.Logf("the client did not take a reply: %v", err)
	}
}

// Hear waits for the client's next request. It returns the same one until that has a reply.
func (m *Model) Hear() Request {
	m.tb.Helper()
	if m.pending == nil {
		select {
		case m.pending = <-m.asked:
			m.tb.Logf("the model hears: %.1500s", m.pending.News)
		case <-m.exited:
			m.tb.Fatal("the client has exited")
		case <-time.After(patience):
			m.tb.Fatal("the client asked nothing of the model")
		}
	}
	return m.pending.Request
}

// Sent is all that the client has sent so far, in side requests too.
func (m *Model) Sent() string {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return string(m.sent)
}

// Asked reports whether a request waits for its reply.
func (m *Model) Asked() bool { return m.pending != nil || len(m.asked) > 0 }

// Fail gives every request from now on that HTTP status, with no part for the test. Zero ends that.
func (m *Model) Fail(status int32) { m.failing.Store(status) }

// AwaitHangUp leaves the next request with no reply, and waits until the client gives it up.
func (m *Model) AwaitHangUp() {
	m.tb.Helper()
	m.Hear()
	select {
	case <-m.pending.dropped:
		m.pending = nil
	case <-time.After(patience):
		m.tb.Fatal("the client still waits for the model")
	}
}

// Send replies to the next request.
func (m *Model) Send(reply Reply) {
	m.tb.Helper()
	m.Hear()
	m.tb.Logf("the model replies: %s%s %v", reply.Text, reply.Tool, reply.Args)
	m.pending.reply <- reply
	m.pending = nil
}

// Say ends the model's turn on some prose.
func (m *Model) Say(text string) {
	m.tb.Helper()
	m.Send(Reply{Text: text})
}

// Do sends a reply, and returns what the model is told next.
func (m *Model) Do(reply Reply) string {
	m.tb.Helper()
	m.Send(reply)
	return m.Hear().News
}

// WriteEvents writes a stream of server-sent events, each named by its "type" if it has one.
func WriteEvents(w http.ResponseWriter, events ...Args) error {
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		data, err := json.Marshal(event)
		if err != nil {
			return err
		}
		var name string
		if kind, named := event["type"]; named {
			name = fmt.Sprintf("event: %s\n", kind)
		}
		if _, err := fmt.Fprintf(w, "%sdata: %s\n\n", name, data); err != nil {
			return err
		}
	}
	return nil
}
