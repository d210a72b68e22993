package cli

import (
	"bytes"
	"fmt"
	"os"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-ws/cmd/internal/reports"
	"git-ws/review/code"
	"git-ws/review/view"
)

func (a *app) printDiff(live code.Live, patch []byte) error {
	if a.json {
		return a.printJSON(reports.DiffOf(live, patch))
	}
	p, err := a.paged()
	if err != nil {
		return err
	}
	if note := live.Caption(); note != "" && isWatched() {
		p.flow(0, yellow.of(note))
	} else if note != "" {
		fmt.Fprintln(os.Stderr, view.Safe(note))
	}
	var labels []string // A patch that goes to a program stays one that applies.
	if isWatched() {
		if labels, err = lineLabels(patch); err != nil {
			return err
		}
	}
	inHeader := false
	for line := range strings.Lines(string(patch)) {
		// A line end of CRLF is harmless, and the patch would not apply without it.
		text := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		style := markStyle(view.Mark(line[0]))
		switch {
		case strings.HasPrefix(line, "@@"):
			inHeader, style = false, cyan
		case inHeader || strings.HasPrefix(line, "diff "):
			inHeader, style = true, bold
		}
		p.write(style, view.Safe(text))
		if !inHeader && strings.IndexByte(" +-", line[0]) >= 0 && len(labels) > 0 {
			p.write(yellow, view.Safe(labels[0]))
			labels = labels[1:]
		}
		p.write(plain, line[len(text):])
	}
	return nil
}

// lineLabels has what to write after each line of a patch's hunks, in order.
func lineLabels(patch []byte) (labels []string, err error) {
	files, _, err := gitdiff.Parse(bytes.NewReader(patch))
	for _, file := range view.Diff(files) {
		for _, hunk := range file.Hunks {
			for _, line := range hunk.Lines {
				labels = append(labels, line.Label())
			}
		}
	}
	return labels, err
}
