// Git-ws--serve is git-ws with the commands that need heavy libraries linked in.
// People do not run it: git-ws hands those commands over to it.
package main

import (
	"context"
	"os"

	"git-ws/cmd/internal/cli"
	"git-ws/cmd/internal/demo"
	"git-ws/cmd/internal/doctor"
	"git-ws/cmd/internal/doctor/finding"
	"git-ws/cmd/internal/export"
	"git-ws/cmd/internal/mcp"
	"git-ws/cmd/internal/run"
	"git-ws/cmd/internal/tui"
	"git-ws/cmd/internal/web"
)

func main() {
	os.Exit(cli.Main(os.Args[1:], &cli.Services{
		UI:   func(ctx context.Context, opts cli.UIOptions) error { return tui.Run(ctx, tui.Options(opts)) },
		Web:  func(ctx context.Context, opts cli.WebOptions) error { return web.Serve(ctx, web.Options(opts)) },
		MCP:  func(ctx context.Context, opts cli.MCPOptions) error { return mcp.Serve(ctx, mcp.Options(opts)) },
		Demo: func(ctx context.Context, opts cli.DemoOptions) error { return demo.Run(ctx, demo.Options(opts)) },
		Run:  func(ctx context.Context, opts cli.RunOptions) error { return run.Run(ctx, run.Options(opts)) },
		Doctor: func(ctx context.Context, opts cli.DoctorOptions) []finding.Finding {
			return doctor.Examine(ctx, doctor.Options(opts))
		},
		HTML:     func(opts cli.ExportOptions) error { return export.HTML(export.Options(opts)) },
		Markdown: func(opts cli.ExportOptions) error { return export.Markdown(export.Options(opts)) },
	}))
}
