// Package tui is the terminal UI's program. It lays out the views, gives them the keys and
// the mouse, carries out what they ask for, and keeps them up with the workspace.
package tui

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"git-ws/cmd/internal/heap"
	"git-ws/cmd/internal/service"
)

// framesPerSecond makes a key wait a millisecond for its frame, on average. Only a change
// draws a frame, and Bubble Tea's clock stops half a second after the last one.
const framesPerSecond = 500

// heapGrowth is half of Go's usual, in percent: the screen stays open all day, and every write leaves a workspace to collect.
const heapGrowth = 50

// Run shows the UI until the user quits, the terminal hangs up or the context ends.
func Run(ctx context.Context, opts service.UI) error {
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGHUP, syscall.SIGTERM, syscall.SIGQUIT)
	defer stop()
	heap.SetGrowth(heapGrowth)
	m, err := newModel(opts)
	if err != nil {
		return err
	}
	program := tea.NewProgram(m, tea.WithContext(ctx), tea.WithColorProfile(profile(opts.Color)))
	tea.WithFPS(framesPerSecond)(program) // NewProgram would lower it to 120, and there is no call that draws at once.
	go observe(ctx, opts.Repo, program.Send)

	_, err = program.Run()
	if ctx.Err() != nil || errors.Is(err, tea.ErrInterrupted) {
		err = nil // Drafts are saved as they are typed, so being stopped loses nothing.
	}
	return errors.Join(err, m.closePane(), m.closeFrom(0), m.watch.Stop())
}

// profile goes by the environment alone, since a full detection starts tmux.
func profile(color bool) colorprofile.Profile {
	if !color {
		return colorprofile.ASCII
	}
	return max(colorprofile.ANSI, colorprofile.Env(os.Environ()))
}
