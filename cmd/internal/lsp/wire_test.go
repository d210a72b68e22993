package lsp

import (
	"bufio"
	"fmt"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
)

// FuzzReadMessage checks that any input is read to its end, and that no body of a whole frame hides the next frame.
func FuzzReadMessage(f *testing.F) {
	for _, seed := range []string{"", "{}", "\r\n\r\n", "Content-Length: 2\r\n\r\n{}", "content-length: 99999999999999999999\n\n", `{"jsonrpc":"2.0","id":1,"result":null}`} {
		f.Add(seed)
	}
	readAll := func(t *testing.T, input string) (all []incoming) {
		for in := bufio.NewReader(strings.NewReader(input)); ; {
			next, err := readMessage(in)
			if err != nil {
				return all
			} else if (next.message == nil) == (next.fault == nil) {
				t.Fatalf("%q gives %+v", input, next)
			}
			all = append(all, next)
		}
	}
	frame := func(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }
	f.Fuzz(func(t *testing.T, input string) {
		readAll(t, input)
		all := readAll(t, frame(input)+frame(`{"jsonrpc":"2.0","method":"last"}`))
		if last, is := all[len(all)-1].message.(*jsonrpc2.Notification); len(all) != 2 || !is || last.Method() != "last" {
			t.Fatalf("after %q there came %+v", input, all)
		}
	})
}
