package org

import "strings"

const blanks = " \t"

// firstLine returns the first line of text, with its line end.
func firstLine(text string) string {
	if end := strings.IndexByte(text, '\n'); end >= 0 {
		return text[:end+1]
	}
	return text
}

// chomp removes a line end.
func chomp(line string) string {
	return strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
}

// trim removes a line's indentation, trailing blanks and line end.
// It runs on most lines of a file, and is several times as quick as strings.Trim.
func trim(line string) string {
	for line != "" && isBlank(line[0]) {
		line = line[1:]
	}
	for line != "" && isBlank(line[len(line)-1]) {
		line = line[:len(line)-1]
	}
	return line
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }

// indentation returns the blanks that open a line.
func indentation(line string) string {
	return line[:len(line)-len(strings.TrimLeft(line, blanks))]
}

// cutBlankLines splits off the blank lines that end text.
func cutBlankLines(text string) (content, blank string) {
	end := len(strings.TrimRight(text, " \t\r\n"))
	if end > 0 {
		end += len(firstLine(text[end:]))
	}
	return text[:end], text[end:]
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

func hasSuffixFold(text, suffix string) bool {
	return len(text) >= len(suffix) && strings.EqualFold(text[len(text)-len(suffix):], suffix)
}

// lineWriter joins runs of lines. What once ended a file may lack its line end,
// and gets one only if something now follows it.
type lineWriter struct {
	eol     string
	text    []byte
	unended bool
}

func (w *lineWriter) write(lines string) {
	if lines == "" {
		return
	}
	if w.unended {
		w.text = append(w.text, w.eol...)
	}
	w.text = append(w.text, lines...)
	w.unended = !strings.HasSuffix(lines, "\n")
}
