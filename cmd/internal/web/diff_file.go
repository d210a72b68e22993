package web

import (
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"git-ws/cmd/internal/page"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/view"
	"git-ws/review/viewed"
)

const (
	// linesAtOnce is how much of one file is drawn. A button draws as much again.
	linesAtOnce = 3000
	// firstLines is how much of a file is drawn past the line that a diff opens on, to fill the window at once.
	firstLines = 100
	// linesAroundChanges is about how many unchanged lines a file has drawn, for guessing its height.
	linesAroundChanges = 7
)

// fileView is a file with its lines.
type fileView struct {
	page.File
	Read screen.ReviewFile
	screen.InTour
	// Key stands for its path, Content for its two sides, and Stamp for all that is drawn of it.
	Key, Content, Stamp stamp
	// Through is the offset of the last line that is drawn, and Left how many there are after it.
	Through, Left int
	// IsFirstLook means that the page is to ask for more of it at once.
	IsFirstLook bool
	// Away says why no key answers the open heading from here.
	Away string
	// Mark is the request that marks it as viewed, or unmarks it.
	Mark *action.Request
	// Above are the threads that are under none of its lines.
	Above template.HTML
}

// NotInTour is what a file with no stop says.
func (fileView) NotInTour() string { return screen.NotInTour }

// IsChanged reports whether it differs from when it was viewed.
func (f fileView) IsChanged() bool { return f.Read.Viewed == viewed.Changed }

// IsJustAName reports whether its name and its mark say all that there is to say.
func (f fileView) IsJustAName() bool { return f.Read.Folded && !f.Read.IsFolded() }

// inlineThread is a heading under the lines that it points at.
type inlineThread struct {
	screen.DiffThread
	Version review.Digest
	// Lines are those lines, as HUNK:LINE.
	Lines     []string
	Row, Body template.HTML
	Toolbar   toolbar
	Entries   map[review.ID][]button
}

// fileNames draws each file as its name alone, with a guess at how many lines it has.
func (v *visit) fileNames(l *load, sideBySide bool) template.HTML {
	var out strings.Builder
	for i, row := range l.list {
		lines := min(row.Added+row.Removed+linesAroundChanges, linesAtOnce)
		if row.IsFolded() || row.Viewed == viewed.Yes {
			lines = 0
		}
		fmt.Fprintf(&out, `<section class="file" data-key="%s" data-index="%d" data-stamp="%s" data-lines="%d"><header>%s</header><div class="lines"></div></section>`,
			stampOf(row.Path), i, l.stamp(i, sideBySide), lines, v.pageFile(l, i, row.DiffFile).Caption())
	}
	return template.HTML(out.String())
}

func (v *visit) pageFile(l *load, index int, file view.DiffFile) page.File {
	return page.File{DiffFile: file, Tickable: l.isTickable() && !v.ReadOnly, Instructs: l.IsProposal() && l.Proposed[index].Instructs}
}

// files answers with some files of a load, each asked for as INDEX:OFFSET, and drawn at least as far as that line.
func (v *visit) files() error {
	l, err := v.shownLoad()
	if err != nil {
		return err
	}
	var indexes, offsets []int
	for _, asked := range v.r.URL.Query()["file"] {
		var index, offset int
		if _, err := fmt.Sscanf(asked, "%d:%d", &index, &offset); err != nil || index < 0 || index >= len(l.Files) || offset < 0 {
			return badRequestError{fmt.Errorf("%q is no file of this diff", asked)}
		}
		indexes, offsets = append(indexes, index), append(offsets, offset)
	}
	if len(indexes) > 1 && slices.Max(indexes)-slices.Min(indexes) < 2*len(indexes) { // One run of git reads neighbours together.
		if _, err := l.Read(slices.Min(indexes), slices.Max(indexes)+1); err != nil {
			return err
		}
	}
	var all strings.Builder
	for i, index := range indexes {
		html, err := v.drawFile(l, index, (offsets[i]/linesAtOnce+1)*linesAtOnce, v.param("sides") == "2")
		if err != nil {
			return err
		}
		all.WriteString(string(html))
	}
	return v.showHTML(all.String())
}

// drawFile draws at most some lines of a file, with its threads.
func (v *visit) drawFile(l *load, index, lines int, sideBySide bool) (template.HTML, error) {
	files, err := l.Read(index, index+1)
	if err != nil {
		return "", err
	}
	read := files[0]
	shown := fileView{
		File: v.pageFile(l, index, read.DiffFile), Read: read, InTour: l.InTour(index), Through: lines - 1, Left: max(read.Length()-lines, 0),
		Key: stampOf(read.Path), Content: l.contentStamp(read.ChangedFile), Stamp: l.stamp(index, sideBySide),
	}
	shown.IsFirstLook = shown.Left > 0 && lines%linesAtOnce != 0
	shown.Hunks = (&view.Window{To: lines}).Take(read.DiffFile)
	shown.SideBySide, shown.Source, shown.Widenable = sideBySide, new(l.Source(read.DiffFile)), read.Old != "" && read.New != ""
	if l.isAway(index) {
		shown.Away = code.OutOfSight
	}
	if l.CanMark() && !v.ReadOnly {
		shown.Mark = &action.Request{Name: action.Viewed, Files: l.AsDrawn(read), Undo: read.Viewed == viewed.Yes}
		if err := l.Keep(read); err != nil {
			return "", err
		}
	}
	if err := v.addThreads(l, &shown); err != nil {
		return "", err
	}
	return v.part("file", shown)
}

func (v *visit) addThreads(l *load, file *fileView) error {
	threads, err := l.Threads(l.snapshot, file.Read.Index)
	if err != nil {
		return err
	}
	file.Anchored, file.Under = map[page.LineIndex]bool{}, map[page.LineIndex]template.HTML{}
	for _, thread := range threads {
		talk, err := v.inlineThread(l, thread)
		if err != nil {
			return err
		}
		for h, hunk := range file.Hunks {
			for i, line := range hunk.Lines {
				if number := line.Number(thread.At.Side); thread.Under.Hunk != screen.AtFile && thread.At.Line <= number && number <= thread.At.LastLine() {
					file.Anchored[page.LineIndex{Hunk: h, Line: i}], talk.Lines = true, append(talk.Lines, fmt.Sprintf("%d:%d", h, i))
				}
			}
		}
		html, err := v.part("talk", talk)
		if err != nil {
			return err
		}
		if thread.Under.Hunk == screen.AtFile {
			file.Above += html
		} else {
			file.Under[page.LineIndex{Hunk: thread.Under.Hunk, Line: thread.Under.Line}] += html
		}
	}
	return nil
}

// inlineThread draws the words of a heading. A proposal is decided in its own thread, where its patch is.
func (v *visit) inlineThread(l *load, thread screen.DiffThread) (talk inlineThread, err error) {
	heading, _ := l.snapshot.Get(thread.Heading)
	talk = inlineThread{DiffThread: thread, Version: heading.Version(), Entries: entryButtons(heading)}
	if !heading.AsksToApply() {
		names, err := v.writerNames()
		if err != nil {
			return talk, err
		}
		talk.Toolbar = toolbarOf(action.OffersOn(heading, names))
	}
	doc := screen.NewReader(v.Repo, l.snapshot.Workspace, v.email).Sketch(heading)
	doc.KeepWords()
	if talk.Row, err = rowHTML(screen.RowOf(heading)); err != nil {
		return talk, err
	}
	talk.Body, err = drawn(func(w io.Writer) error { return page.Renderer{}.Heading(w, doc) })
	return talk, err
}

// Remark says which lines a thread is about, where it does not stand under them.
func (t inlineThread) Remark() string {
	switch {
	case t.Outdated:
		return "It was on " + t.At.WithSide() + ", which reads otherwise here."
	case t.Under.Hunk == screen.AtFile && t.At.Line > 0:
		return "On " + t.At.WithSide() + ", which is not shown."
	}
	return ""
}
