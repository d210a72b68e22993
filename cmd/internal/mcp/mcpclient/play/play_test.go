package main

import (
	"net/rpc"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"git-ws/cmd/internal/bintest"
	"git-ws/gitstore/gittest"
	"git-ws/review/prompt"
)

func TestMain(m *testing.M) { bintest.Main(m) }

func TestOneServerAnswersEveryCommandAndIsCounted(t *testing.T) {
	t.Chdir(gittest.New(t).Dir)
	socket, ended := filepath.Join(".git", "play"), make(chan error, 1) // A socket's path must be short.
	go func() { ended <- serve(socket, []string{"-w", "login"}) }()
	say := func(method string, call Call) (answer string) {
		t.Helper()
		connection, err := rpc.Dial("unix", socket)
		for deadline := time.Now().Add(time.Minute); err != nil && time.Now().Before(deadline); time.Sleep(time.Millisecond) {
			connection, err = rpc.Dial("unix", socket)
		}
		if err != nil {
			t.Fatal(err)
		}
		if err := connection.Call("Player."+method, call, &answer); err != nil {
			answer = err.Error()
		}
		if err := connection.Close(); err != nil {
			t.Error(err)
		}
		return answer
	}

	greeting := say("Greeting", Call{})
	added := say("Call", Call{prompt.FactTool, `{ "label": "é" }`})
	refused := say("Call", Call{prompt.FactTool, `{}`})
	for got, want := range map[string]string{
		greeting: prompt.Instructions, added: "added ", refused: "(error) ", say("Call", Call{prompt.FactTool, `{`}): "not a JSON object",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in %q", want, got)
		}
	}
	_, total, _ := strings.Cut(say("Stop", Call{}), "total")
	received := utf8.RuneCountInString(added + strings.TrimPrefix(refused, "(error) "))
	if want := []string{"2", "15", strconv.Itoa(received), strconv.Itoa(15 + received), "1", "0"}; !slices.Equal(strings.Fields(total), want) {
		t.Errorf("the total is %q, want %q", total, want)
	}
	if err := <-ended; err != nil {
		t.Error(err)
	}
	if _, err := os.Stat(socket); err == nil {
		t.Error("the socket is left")
	}
}
