package review

import (
	"strings"

	"git-ws/org"
)

// MaxFileSize is the limit on a workspace's Org file, in bytes.
const MaxFileSize = 64 << 20

// checkIncoming refuses, without parsing it, a file that is too large to import, pull or edit.
// Memory goes by headings and lines, however short they are.
func checkIncoming(text string) error { return checkSize(text, 300_000, 3_000_000) }

// CheckStored refuses a file that is too large to store or read. It allows as many
// headings as [MaxFileSize] has room for with their ids, which the first release could store.
func CheckStored(text string) error { return checkSize(text, 1_600_000, 16_000_000) }

func checkSize(text string, headings, lines int) error {
	switch {
	case len(text) > MaxFileSize:
		return ErrTooLarge
	case len(text) > headings && org.CountHeadings(text) > headings:
		return refuse(TooLarge, "The file is over the limit of %d headings. Split it into several workspaces.", headings)
	case len(text) > lines && strings.Count(text, "\n") > lines:
		return refuse(TooLarge, "The file is over the limit of %d lines. Split it into several workspaces.", lines)
	}
	return nil
}
