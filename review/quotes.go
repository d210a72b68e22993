package review

import (
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Quoted is what a heading and all under it hold of the project's files.
type Quoted struct {
	// Lines are those of excerpts, of quote blocks and of the start of a proposal's diff.
	Lines []Quote
	// SaidOn are the lines of code that answers were given on.
	SaidOn []Quote
	// Pictures are the places whose picture is in the workspace's tree, and Patches the proposals' paths there.
	Pictures []Place
	Patches  []string
	// Commits are those at which any of it may have been read.
	Commits []Hash
	// Changes are the diffs that hunks were cut from, by the hunks' files.
	Changes map[string][]Change
}

// Quoted returns what the heading and all under it hold of the project's files.
func (h Heading) Quoted() Quoted {
	quoted := Quoted{Changes: map[string][]Change{}}
	words := sync.OnceValue(h.phrases)
	for _, part := range h.subtree() {
		body := part.Body()
		for _, place := range body.Places {
			for _, line := range place.codeLines() {
				quoted.Lines = append(quoted.Lines, Quote{Text: line, File: place.Path})
			}
			if place.Excerpt.Kind == HunkExcerpt {
				quoted.Changes[place.Path] = append(quoted.Changes[place.Path], part.Change())
			}
			if place.Excerpt.Picture != "" {
				quoted.Pictures = append(quoted.Pictures, place)
			}
		}
		if body.Proposal != nil {
			quoted.Lines = append(quoted.Lines, previewedLines(body.Proposal.Preview)...)
			quoted.Patches = append(quoted.Patches, body.Proposal.Patch)
		}
		if said := part.saidOnCode(words); said.Text != "" {
			quoted.SaidOn = append(quoted.SaidOn, said)
		}
		quoted.Commits = append(quoted.Commits, part.Change().Base, part.Origin(Place{}))
	}
	return quoted
}

// saidOnCode is the line of code that an answer was given on. It is zero for one that was given on its thread's words.
func (h Heading) saidOnCode(thread func() phrases) Quote {
	file := h.QuotedFile()
	if file == "" && h.Top().QuotedFile() == "" {
		return Quote{}
	}
	text := h.Outline().SaidOn
	// When a writer rewords a subject, its line moves to an entry, and the file's name stays behind.
	if file == "" && !thread()[text] {
		file = h.Top().QuotedFile()
	}
	if file == "" {
		return Quote{}
	}
	return Quote{Text: text, File: file}
}

// ReplaceCode returns the place with the text of each quoted line replaced. A hunk keeps its marks and its numbers.
func (p Place) ReplaceCode(replace func(line string) string) Place {
	p.Quote, p.Excerpt.Lines = slices.Clone(p.Quote), slices.Clone(p.Excerpt.Lines)
	for i, line := range p.Quote {
		p.Quote[i] = replace(line)
	}
	for i, line := range p.Excerpt.Lines {
		text := line
		if p.Excerpt.Kind == HunkExcerpt {
			text = textOfDiffLine(line)
		}
		if text != "" {
			p.Excerpt.Lines[i] = strings.TrimSuffix(line, text) + replace(text)
		}
	}
	return p
}

func (p Place) codeLines() (lines []string) {
	p.ReplaceCode(func(line string) string {
		lines = append(lines, line)
		return line
	})
	return lines
}

// textOfDiffLine is the end of a hunk's line that comes from the file. A header may end on the line that opens a function.
func textOfDiffLine(line string) string {
	switch {
	case strings.HasPrefix(line, "@@ "):
		_, function, _ := strings.Cut(line, " @@ ")
		return function
	case line == "" || line[0] == '\\':
		return ""
	case strings.IndexByte(" +-", line[0]) >= 0:
		return line[1:]
	}
	return line
}

// previewedLines are those that the start of a diff shows of files as they are. What it adds is its writer's words.
func previewedLines(preview []string) (lines []Quote) {
	file, inHunk := "", false
	for _, line := range preview {
		inHunk = (inHunk || strings.HasPrefix(line, "@@ ")) && !strings.HasPrefix(line, "diff ")
		if name, names := strings.CutPrefix(line, "--- "); names && !inHunk {
			name = strings.TrimSuffix(name, "\t")
			if unquoted, err := strconv.Unquote(name); err == nil {
				name = unquoted
			}
			file = strings.TrimPrefix(name, "a/")
		} else if inHunk && !strings.HasPrefix(line, "+") && !IsFieldPart(file) {
			lines = append(lines, Quote{Text: textOfDiffLine(line), File: file})
		}
	}
	return lines
}
