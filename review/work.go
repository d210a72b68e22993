package review

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// The properties that say what was done for a question.
const (
	propWork        = "WORK"
	propWorkFiles   = "WORK_FILES"
	propWorkCommits = "WORK_COMMITS"
)

// mostWorkNames bounds the files, and the commits, that a question names.
const mostWorkNames = 100

// WorkDone is what a question's file says of the work that was done for it. The content is never there.
type WorkDone struct {
	// Files are those that changed, and Commits those that were made, oldest first.
	Files   []string `json:"files"`
	Commits []Hash   `json:"commits"`
	// Keys has for each commit what it shares with its rebased and amended copies.
	Keys map[Hash]string `json:"-"`
	// Recorded is false if nothing says what was done, not even that no file changed.
	Recorded bool `json:"recorded"`
	// Mixed means that it may include changes that are not its own.
	Mixed bool `json:"mixed"`
	// Unknown means that a snapshot failed, and More that there are too many files or commits to name.
	Unknown bool `json:"unknown"`
	More    bool `json:"more,omitempty"`
}

// flags has the fields that WORK holds, in the order of their words.
func (w *WorkDone) flags() ([]string, []*bool) {
	return []string{"recorded", "mixed", "unknown", "more"}, []*bool{&w.Recorded, &w.Mixed, &w.Unknown, &w.More}
}

// Work returns what the question says was done for it.
func (h Heading) Work() WorkDone {
	work := WorkDone{Files: splitNames(h.node.Property(propWorkFiles)), Commits: []Hash{}, Keys: map[Hash]string{}}
	for word := range strings.FieldsSeq(h.node.Property(propWorkCommits)) {
		commit, key, _ := strings.Cut(word, ",")
		work.Commits, work.Keys[Hash(commit)] = append(work.Commits, Hash(commit)), key
	}
	words, flags := work.flags()
	stated := strings.Fields(h.node.Property(propWork))
	for i, word := range words {
		*flags[i] = slices.Contains(stated, word)
	}
	return work
}

// Plus returns the sum of two pieces of work.
func (w WorkDone) Plus(later WorkDone) WorkDone {
	files := append(append([]string{}, w.Files...), later.Files...)
	slices.Sort(files)
	commits := appendNew(append([]Hash{}, w.Commits...), later.Commits...)
	keys := map[Hash]string{}
	maps.Copy(keys, later.Keys)
	maps.Copy(keys, w.Keys)
	return WorkDone{
		Files: slices.Compact(files), Commits: commits, Keys: keys,
		Recorded: w.Recorded || later.Recorded, Mixed: w.Mixed || later.Mixed, Unknown: w.Unknown || later.Unknown, More: w.More || later.More,
	}
}

// WithWork returns the workspace with more work noted on a question, if that is still there.
// That no file changed is only noted on one that is finished, so that putting a question down leaves no trace.
func (ws *Workspace) WithWork(id ID, more WorkDone) *Workspace {
	if question, found := ws.Get(id); !found || len(more.Files) == 0 && !more.Unknown && question.State() != Closing {
		return ws
	}
	next := *ws
	next.doc, next.parsed = ws.doc.Clone(), ""
	question, _ := next.Get(id)
	work := question.Work().Plus(more)
	work.More = work.More || max(len(work.Files), len(work.Commits)) > mostWorkNames
	var set []string
	words, flags := work.flags()
	for i, word := range words {
		if *flags[i] {
			set = append(set, word)
		}
	}
	question.node.SetProperty(propWork, strings.Join(set, " "))
	question.node.SetProperty(propWorkFiles, joinNames(work.Files[:min(len(work.Files), mostWorkNames)]))
	var commits []string
	for _, commit := range work.Commits[:min(len(work.Commits), mostWorkNames)] {
		commits = append(commits, strings.TrimSuffix(string(commit)+","+work.Keys[commit], ","))
	}
	question.node.SetProperty(propWorkCommits, strings.Join(commits, " "))
	return &next
}

// isWork reports whether a detail says what was done to files, which no undo takes back.
func (d detail) isWork() bool {
	return d.kind == propertyDetail && slices.Contains([]string{propWork, propWorkFiles, propWorkCommits}, d.name)
}

// workLines counts the lines that say what was done for a question.
func (h Heading) workLines() (lines int) {
	for d := range h.details() {
		if d.isWork() {
			lines++
		}
	}
	return lines
}

// joinNames puts blanks between names, and quotes those that need it.
func joinNames(names []string) string {
	words := make([]string, len(names))
	for i, name := range names {
		if words[i] = strconv.Quote(name); words[i] == `"`+name+`"` && !strings.Contains(name, " ") {
			words[i] = name
		}
	}
	return strings.Join(words, " ")
}

func splitNames(text string) []string {
	names := []string{}
	for text = strings.TrimLeft(text, " "); text != ""; text = strings.TrimLeft(text, " ") {
		word, _, _ := strings.Cut(text, " ")
		name := word
		if quoted, err := strconv.QuotedPrefix(text); err == nil && text[0] == '"' {
			if unquoted, err := strconv.Unquote(quoted); err == nil {
				word, name = quoted, unquoted
			}
		}
		names, text = append(names, name), text[len(word):]
	}
	return names
}
