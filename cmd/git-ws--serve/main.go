// Git-ws--serve is git-ws with the commands that need heavy libraries linked in.
// People do not run it: git-ws hands those commands over to it.
package main

import (
	"os"

	"git-ws/cmd/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:], &cli.Services{}))
}
