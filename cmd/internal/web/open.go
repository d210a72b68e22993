package web

import (
	"fmt"

	"git-ws/cmd/internal/opener"
)

// openBrowser may run for as long as the browser does. The page is of use without it.
func (s *server) openBrowser(address string) {
	if err := opener.Open(address); err != nil {
		fmt.Fprintf(s.Log, "%v; open the address by hand\n", err)
	}
}
