// Git-ws--serve is git-ws with the commands that need heavy libraries linked in.
// People do not run it: git-ws hands those commands over to it.
package main

import (
	"os"

	"git-ws/cmd/internal/api"
	"git-ws/cmd/internal/cli"
	"git-ws/cmd/internal/demo"
	"git-ws/cmd/internal/doctor"
	"git-ws/cmd/internal/export"
	"git-ws/cmd/internal/lsp"
	"git-ws/cmd/internal/manual"
	"git-ws/cmd/internal/mcp"
	"git-ws/cmd/internal/plugins"
	"git-ws/cmd/internal/run"
	"git-ws/cmd/internal/service"
	"git-ws/cmd/internal/tui"
	"git-ws/cmd/internal/web"
	"git-ws/gitstore"
	"git-ws/gitstore/gogit"
	"git-ws/review/team/forge/connect"
	"git-ws/review/team/pulls"
)

func main() {
	gitstore.UseRevParser(gogit.RevParse)
	pulls.UseConnector(connect.Open)
	os.Exit(cli.Main(os.Args[1:], &service.Set{
		UI: tui.Run, Web: web.Serve, MCP: mcp.Serve, Demo: demo.Run, Run: run.Run, Doctor: doctor.Examine,
		API: api.Serve, LSP: lsp.Serve, HTML: export.HTML, Markdown: export.Markdown, Plugin: plugins.Setup, Manual: manual.Manual{},
	}))
}
