package screen

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"sync"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/quoted"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// Document is all that there is to show of a heading, or of one entry of its thread.
// The command line, the screens and the exports only draw it.
type Document struct {
	Row
	// Author is a writer's name or a person's. The reader's own answers are from "me".
	Author string
	// Quote is the line that it was said on, unless the thread shows that line just above it.
	// QuoteAlone takes its place where the rest of the thread is out of sight.
	Quote, QuoteAlone string
	// Newest marks the part that [Newest] returns, which a screen keeps in sight.
	Newest bool
	// Blocks are in reading order: the words, then the code, then the thread.
	Blocks []Block
}

// Reader makes the documents of one workspace.
type Reader struct {
	repo   *workspace.Repo
	email  string
	index  func() map[review.ID]review.Heading
	locate func() view.Locator
}

// NewReader returns a reader for the user with an email address. With none, every answer has its author's name.
func NewReader(repo *workspace.Repo, ws *review.Workspace, email string) Reader {
	return Reader{repo: repo, email: email, index: sync.OnceValue(ws.Index), locate: sync.OnceValue(func() view.Locator { return code.Locator(repo) })}
}

// Read returns a heading's whole document, with its places followed and its proposals read.
func (r Reader) Read(heading review.Heading) (doc Document, err error) {
	doc = r.Sketch(heading)
	for owner, block := range doc.All() {
		switch block := block.(type) {
		case *Place:
			if block.Now, err = r.locate()(owner.Heading, block.Place); err != nil {
				return Document{}, err
			}
		case *Proposal:
			block.Read(r.repo)
		}
	}
	return doc, nil
}

// Sketch is [Reader.Read] with only what the workspace's file says. It is quick enough for a screen's first frame.
func (r Reader) Sketch(heading review.Heading) Document {
	body := heading.Body()
	doc := r.document(heading, body)
	doc.Row = rowOf(heading, body)
	if !slices.ContainsFunc(body.Links, func(link review.Link) bool { return link.Title == body.SaidOn }) {
		doc.Quote = doc.QuoteAlone
	}
	if url := heading.Source().URL; url != "" {
		doc.Blocks = append(doc.Blocks, Address{URL: url})
	}
	if heading.IsPlan() {
		doc.Blocks = append(doc.Blocks, r.plan(heading))
	}
	if thread := r.thread(heading, body); len(thread) > 0 {
		markEntries(heading, thread)
		doc.Blocks = append(doc.Blocks, thread)
	}
	if heading.State() == review.Closing && (len(body.Places) > 0 || code.HasWork(heading)) {
		doc.Blocks = append(doc.Blocks, ChangesOf(heading))
	}
	newest := Newest(heading)
	for _, part := range doc.parts() {
		part.Newest = part.Heading == newest
	}
	return doc
}

// Newest returns the writer's last say on a heading: a result since its present wording, or else the heading itself.
func Newest(heading review.Heading) review.Heading {
	for _, entry := range slices.Backward(heading.SinceWording()) {
		if entry.IsResult() {
			return entry
		}
	}
	return heading
}

// document has the blocks that a heading and an entry have in common.
func (r Reader) document(heading review.Heading, body review.Body) Document {
	doc := Document{Row: Row{Heading: heading}, Author: cmp.Or(string(heading.Writer()), heading.Person().Name)}
	if heading.IsEntry() {
		doc.Author = cmp.Or(string(heading.Writer()), view.Speaker(heading, r.email))
	}
	if heading.Writer() == "" && heading.Person().Login() != "" {
		doc.Author = nameOf(heading.Person())
	}
	if heading.IsEarlierPlan() {
		body.Lines = append(body.Lines, review.Line{Text: "An earlier version of the plan."})
	}
	if body.SaidOn != heading.Top().Title() {
		doc.QuoteAlone = body.SaidOn
	}
	add := func(block Block) { doc.Blocks = append(doc.Blocks, block) }
	for _, line := range body.Lines {
		if intention, words, found := strings.Cut(line.Text, " :: "); found && line.Bullet {
			add(Text{line, intention, words})
		} else {
			add(Text{Line: line, Words: line.Text})
		}
	}
	if len(body.Options) > 0 {
		add(Options(body.Options))
	}
	for _, link := range body.Links {
		if target, found := r.index()[link.ID]; found {
			add(Link{review.Link{ID: link.ID, Title: target.Title()}, target.IsUnread()})
		} else {
			add(Link{Link: link})
		}
	}
	for _, address := range body.Addresses {
		add(Address(address))
	}
	for i, place := range body.Places {
		block := &Place{Place: place}
		if heading.IsTour() {
			block.Stop, block.Caption = review.StopAt(i, place), ""
		}
		add(block)
	}
	if body.Proposal != nil {
		add(&Proposal{Proposal: body.Proposal, Status: heading.ProposalStatus()})
	}
	if lines := heading.OtherText(); len(lines) > 0 {
		add(Other(lines))
	}
	return doc
}

// thread leaves out of the entries what the question has too, and of an earlier wording the patch that a later one carries.
func (r Reader) thread(question review.Heading, asked review.Body) Thread {
	entries := slices.DeleteFunc(question.Entries(), review.Heading.IsComment) // The plan has those.
	thread, saidOn, patches := make(Thread, len(entries)), make([]string, len(entries)), map[string]bool{}
	if asked.Proposal != nil {
		patches[asked.Proposal.Patch] = true
	}
	for i, entry := range slices.Backward(entries) {
		body := entry.Body()
		if entry.Kind() == review.WriterEntryKind {
			body.Places = slices.DeleteFunc(body.Places, func(place review.Place) bool { return isAmong(place, asked.Places) })
		}
		if body.Proposal != nil && patches[body.Proposal.Patch] {
			body.Proposal = nil
		} else if body.Proposal != nil {
			patches[body.Proposal.Patch] = true
		}
		thread[i], saidOn[i] = r.document(entry, body), body.SaidOn
	}

	wording := question.Title()
	for i, entry := range entries {
		if saidOn[i] != wording && (i == 0 || saidOn[i] != entries[i-1].Title()) {
			thread[i].Quote = saidOn[i]
		}
		if entry.IsEarlierWording() {
			wording = entry.Title()
		}
	}
	return thread
}

func isAmong(place review.Place, places []review.Place) bool {
	return slices.ContainsFunc(places, func(other review.Place) bool {
		return other.String() == place.String() && other.Caption == place.Caption &&
			other.Excerpt.Picture == place.Excerpt.Picture && slices.Equal(view.Code(other).Lines, view.Code(place).Lines)
	})
}

// Thread returns the document's entries, if it has any.
func (d *Document) Thread() Thread { return blockOf[Thread](d) }

// Proposal returns the change that the document's present wording carries, or nil.
func (d *Document) Proposal() *Proposal { return blockOf[*Proposal](d) }

// blockOf returns the document's first block of a type, or the zero value.
func blockOf[B Block](d *Document) (none B) {
	for _, block := range d.Blocks {
		if found, is := block.(B); is {
			return found
		}
	}
	return none
}

// ShowsChanges reports whether the document has the [Changes] block.
func (d *Document) ShowsChanges() bool { return blockOf[Changes](d) != Changes{} }

// parts returns the document and its entries.
func (d *Document) parts() []*Document {
	parts, thread := []*Document{d}, d.Thread()
	for i := range thread {
		parts = append(parts, &thread[i])
	}
	if plan := d.Plan(); plan != nil {
		for i := range plan.Comments {
			parts = append(parts, &plan.Comments[i].Document)
		}
	}
	return parts
}

// All yields the blocks of the document and then those of its entries, each with its owner.
func (d *Document) All() iter.Seq2[*Document, Block] {
	return func(yield func(*Document, Block) bool) {
		for _, part := range d.parts() {
			for _, block := range part.Blocks {
				if !yield(part, block) {
					return
				}
			}
		}
	}
}

// KeepWords takes out the code and the patches, for a thread that is drawn inside a diff.
func (d *Document) KeepWords() {
	for _, part := range d.parts() {
		part.Blocks = slices.DeleteFunc(part.Blocks, func(block Block) bool {
			switch block.(type) {
			case *Place, *Proposal:
				return true
			}
			return false
		})
	}
}

// Redact makes a document fit to leave the clone. It takes out the quoted lines and pictures
// that a redactor hides, and the [Other] blocks, in which nothing has looked for such lines.
func (d *Document) Redact(redactor quoted.Redactor) {
	for _, part := range d.parts() {
		part.Quote, part.QuoteAlone = redactor.SaidOn(part.Quote), redactor.SaidOn(part.QuoteAlone)
		part.Blocks = slices.DeleteFunc(part.Blocks, func(block Block) bool {
			_, isOther := block.(Other)
			return isOther
		})
	}
	for _, block := range d.All() {
		switch block := block.(type) {
		case *Place:
			block.Place, block.Withheld = redactor.Place(block.Place), redactor.HidesPicture(block.Place)
		case *Proposal:
			for i, file := range block.Diff {
				block.Diff[i].Hunks = redactor.Hunks(file.OldPath, file.Hunks)
			}
		}
	}
}

// AskedEarlier reports whether an entry is an earlier wording of a question. A plan's says itself what it is.
func (d Document) AskedEarlier() bool { return d.IsEarlierWording() && !d.IsEarlierPlan() }

// Speaker is an entry's author with its marks, as in "me (to post)".
func (d Document) Speaker() string {
	if len(d.Marks) == 0 {
		return d.Author
	}
	return d.Author + " (" + strings.Join(d.Marks, ", ") + ")"
}

// Byline says whose the heading is, unless one of its marks does.
func (d Document) Byline() string {
	if d.Author == "" || slices.Contains(d.Marks, "from "+d.Author) {
		return ""
	}
	return "by " + d.Author
}
