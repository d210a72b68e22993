package syntax

import (
	"slices"

	"git-ws/review/view"
)

// Diff highlights a short hunk, and marks the words that it changed.
func Diff(language string, lines []view.CodeLine) []Line {
	result := Sides(language, lines)
	for pair := range view.Pairs(lines) {
		if pair.IsEdit() {
			before, after := view.Differences(lines[pair.Old].Text, lines[pair.New].Text)
			result[pair.Old], result[pair.New] = result[pair.Old].Mark(before), result[pair.New].Mark(after)
		}
	}
	return result
}

// Sides highlights consecutive lines of a hunk. Each side is lexed by itself,
// so that a quote opened in a removed line does not continue in an added one.
func Sides(language string, lines []view.CodeLine) []Line {
	result := make([]Line, len(lines))
	highlightSide(language, lines, view.Removed, result)
	from := slices.IndexFunc(lines, func(line view.CodeLine) bool { return line.Mark == view.Removed })
	if from < 0 {
		return result
	}
	to := len(lines)
	if endsInStringOrComment(result[:from]) {
		from = 0
	} else { // Lexing is slow, so lex only the removed lines: the unchanged ones around them are done.
		for lines[to-1].Mark != view.Removed {
			to--
		}
	}
	highlightSide(language, lines[from:to], view.Added, result[from:to])
	return result
}

// highlightSide lexes the lines that do not have the mark skip, and stores those that result does not have yet.
func highlightSide(language string, lines []view.CodeLine, skip view.Mark, result []Line) {
	var texts []string
	var indexes []int
	for i, line := range lines {
		if line.Mark != skip {
			texts, indexes = append(texts, line.Text), append(indexes, i)
		}
	}
	for n, line := range Highlight(language, texts) {
		if i := indexes[n]; result[i] == nil {
			result[i] = line
		}
	}
}

// endsInStringOrComment reports whether the next line may continue a string or a comment.
func endsInStringOrComment(lines []Line) bool {
	for _, line := range slices.Backward(lines) {
		if len(line) > 0 {
			last := line[len(line)-1].Class
			return last == String || last == Comment
		}
	}
	return false
}
