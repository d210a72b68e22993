package action_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/writers"
)

func TestEveryWriterThatAnActConcernsHearsOfIt(t *testing.T) {
	ws := everyKind(t)
	var ids []review.ID
	var sessions []*writers.Session
	for _, name := range []review.WriterName{"ann", "bob"} {
		session := must(writers.NewSession(ws.Repo(), name, name))
		t.Cleanup(func() { must(0, session.Close()) })
		must(0, session.Bind(ws.Name()))
		raised := must(action.Execute(ws, action.Request{Name: action.Raise, Text: "Work", Writer: name}))
		must(must(session.Writer()).List())
		ids, sessions = append(ids, raised.ID), append(sessions, session)
	}
	must(action.Execute(ws, action.Request{Name: action.Later, IDs: ids, Seen: action.Unseen()}))
	receipt := must(action.Execute(ws, action.Request{Name: action.Later, IDs: ids, Undo: true, Seen: action.Unseen()}))

	if got := receipt.Deliveries; len(got) != 2 || got[0].Writer != "ann" || got[1].Writer != "bob" {
		t.Errorf("the deliveries are %+v", got)
	}
	for _, session := range sessions {
		if writer := must(session.Writer()); !writers.AtRest.IsDue(must(writer.Peek())) {
			t.Errorf("%s would not be woken", writer.Name())
		}
	}
}

func TestAWriteWhoseDeliveryFailsHasAReceiptAndAWarning(t *testing.T) {
	for _, broken := range []string{"sessions/roster.json", "workspaces/login/writer-ann.json"} {
		ws := everyKind(t)
		session := must(writers.NewSession(ws.Repo(), "ann", "ann"))
		must(0, session.Bind(ws.Name()))
		path := filepath.Join(ws.Repo().CommonDir(), "ws", broken)
		must(0, os.RemoveAll(path))
		must(0, os.MkdirAll(path, 0o700)) // A directory in its place can be neither read nor replaced.

		receipt, err := action.Execute(ws, action.Request{Name: action.Raise, Text: "Work", Now: true})
		if err != nil || len(receipt.Deliveries) > 0 || !strings.Contains(strings.Join(receipt.Warnings, " "), "may not hear") {
			t.Errorf("with %s broken: %+v, %v", broken, receipt, err)
		}
		if _, saved := must(ws.Read()).Get(receipt.ID); !saved {
			t.Errorf("with %s broken, the subject was not saved", broken)
		}
		must(0, os.Remove(path))
		must(0, session.Close())
	}
}
