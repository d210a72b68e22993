// Git-ws is `git ws`: a workspace in git where coding agents ask and people answer.
//
// It links nothing heavy, so that it starts quickly. Commands that need more
// run in git-ws--serve, which is installed beside it.
package main

import (
	"os"

	"git-ws/cmd/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:], nil))
}
