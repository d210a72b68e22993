package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"git-ws/review"
	"git-ws/review/workspace"
)

// style is the parameters of an SGR sequence. Only the terminal's own colours are used.
type style string

const (
	plain   style = ""
	bold    style = "1"
	dim     style = "2"
	red     style = "31"
	green   style = "32"
	yellow  style = "33"
	blue    style = "34"
	magenta style = "35"
	cyan    style = "36"
)

func (s style) bold() style {
	if s == plain {
		return bold
	}
	return bold + ";" + s
}

// stateStyle makes what waits on the user stand out, and what waits on nobody recede.
func stateStyle(state review.State) style {
	switch state {
	case review.Refine:
		return yellow.bold()
	case review.Closing:
		return green.bold()
	case review.Todo:
		return blue
	case review.Working:
		return magenta
	default:
		return dim
	}
}

// colorWhen is the value of --color, or "" when it was not given.
type colorWhen string

const (
	always colorWhen = "always"
	never  colorWhen = "never"
	auto   colorWhen = "auto"
)

func (c *colorWhen) String() string { return string(*c) }
func (c *colorWhen) Type() string   { return "when" }

func (c *colorWhen) Set(text string) error {
	when := colorWhen(strings.ToLower(text))
	if when != always && when != never && when != auto {
		return errors.New("use always, never or auto")
	}
	*c = when
	return nil
}

// useColor decides as git does, except that NO_COLOR comes before the settings.
func (a *app) useColor(repo *workspace.Repo) (bool, error) {
	if a.color == never || a.color == "" && os.Getenv("NO_COLOR") != "" {
		return false, nil
	}
	config, err := repo.Config()
	when := a.color
	if err == nil && when == "" {
		when, err = configuredColor(config)
	}
	if err != nil || when != auto {
		return when == always, err
	}
	if terminal := os.Getenv("TERM"); terminal == "" || terminal == "dumb" || !isWatched() {
		return false, nil
	}
	if a.pager != nil || gitIsPaging() {
		return config.Bool("color.pager", true)
	}
	return true, nil
}

func configuredColor(config workspace.Config) (colorWhen, error) {
	for _, key := range []string{"color.ws", "color.ui"} {
		if len(config.All(key)) == 0 {
			continue
		}
		if when := auto; when.Set(config.Get(key)) == nil {
			return when, nil
		}
		on, err := config.Bool(key, true)
		if err != nil {
			return "", fmt.Errorf("the git setting %s is %q; set it to always, never or auto", key, config.Get(key))
		}
		if !on {
			return never, nil
		}
		break
	}
	return auto, nil
}
