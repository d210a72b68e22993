package place

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"
)

const (
	// margin is how many lines an excerpt shows on either side of its place.
	margin = 4
	// maxLineLength is how many characters of a line an excerpt shows.
	maxLineLength = 400
	cutMark       = "…"
	// sniffLength is how far into a file a NUL makes it binary.
	sniffLength = 4096
)

// span is a range of lines. Both ends are included.
type span struct{ first, last int }

func (s span) has(line int) bool { return s.first <= line && line <= s.last }

// of returns the lines that s covers, counting from 1.
func (s span) of(lines []string) []string { return lines[s.first-1 : s.last] }

func isBinary(data []byte) bool {
	return bytes.IndexByte(data[:min(len(data), sniffLength)], 0) >= 0
}

// splitLines counts lines as git does, and drops their ends.
func splitLines(data []byte) []string { return splitText(string(data)) }

func splitText(text string) []string {
	lines := make([]string, 0, strings.Count(text, "\n")+1)
	for line := range strings.Lines(text) {
		lines = append(lines, trimLineEnd(line))
	}
	return lines
}

func trimLineEnd(line string) string {
	return strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
}

// shown is a line as an excerpt holds it: valid UTF-8, with other bytes escaped, and cut if it is long.
func shown(line string) string {
	line = escapeBytes(line[:min(len(line), utf8.UTFMax*(maxLineLength+1))])
	count := 0
	for offset := range line {
		if count == maxLineLength {
			return line[:offset] + cutMark
		}
		count++
	}
	return line
}

// escapeBytes spells out each byte that is not part of a character, as in \xf6.
func escapeBytes(line string) string {
	if utf8.ValidString(line) {
		return line
	}
	var out strings.Builder
	for line != "" {
		r, size := utf8.DecodeRuneInString(line)
		if r == utf8.RuneError && size == 1 {
			fmt.Fprintf(&out, `\x%02x`, line[0])
		} else {
			out.WriteString(line[:size])
		}
		line = line[size:]
	}
	return out.String()
}

func allShown(lines []string) []string {
	out := make([]string, len(lines))
	for i, line := range lines {
		out[i] = shown(line)
	}
	return out
}

// isLossy reports whether a shown line may stand for more than one real line.
func isLossy(line string) bool {
	return utf8.RuneCountInString(line) > maxLineLength || strings.ContainsRune(line, utf8.RuneError)
}
