package web

import (
	"errors"
	"fmt"
	"html"
	"io"
	"os"

	"git-ws/cmd/internal/opener"
)

// openBrowser starts a browser on a page that only this user can read, and that leads on to the
// address. As an argument, the token would show to every user in ps. Remove takes that page away.
func openBrowser(address string, log io.Writer) (remove func() error, _ error) {
	page, err := os.CreateTemp("", "git-ws-*.html")
	if err != nil {
		return nil, err
	}
	remove = func() error { return os.Remove(page.Name()) }
	_, err = fmt.Fprintf(page, `<!doctype html><meta http-equiv="refresh" content="0; url=%[1]s"><a href="%[1]s">git ws</a>`, html.EscapeString(address))
	if err = errors.Join(err, page.Close()); err != nil {
		return nil, errors.Join(err, remove())
	}
	go func() { // It may run for as long as the browser does. The server is of use without it.
		if err := opener.Open(page.Name()); err != nil {
			fmt.Fprintf(log, "%v; open the address by hand\n", err)
		}
	}()
	return remove, nil
}
