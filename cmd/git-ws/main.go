// Git-ws is `git ws`: a workspace in git where coding agents ask and people answer.
//
// It links nothing heavy, so that it starts quickly. Commands that need more
// run in git-ws--serve, which is installed beside it.
//
// It also spares itself following the container's CPU limit, which takes longer than most of its commands could gain.
//
//go:debug containermaxprocs=0
//go:debug updatemaxprocs=0
package main

import (
	"os"

	"git-ws/cmd/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:], nil))
}
