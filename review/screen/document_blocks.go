package screen

import (
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// Block is one part of a [Document]. It is one of the types in this file, or a [Plan].
type Block interface {
	// Kind is the type's name in lower case, for a template, which cannot switch on types.
	Kind() string
}

// Text is a line of words. An empty one separates paragraphs.
type Text struct {
	// Line is the whole line, which an answer that is given on it quotes.
	review.Line
	// Intention is the word that a bullet opens on, such as "why", and Words is the rest.
	Intention, Words string
}

// Options are the answers to pick from, counted from 1.
type Options []string

// Link leads to another heading, under the title that it has now.
type Link struct {
	review.Link
	Unread bool
}

// Address is a web address.
type Address review.Address

// Place is some code or a picture.
type Place struct {
	review.Place
	// Now is where it is today. It is zero until the place has been followed.
	Now review.Position
	// Withheld means that its picture may not be shown.
	Withheld bool
	// Stop is what a tour says of it, in place of a caption.
	Stop review.Stop
}

// Proposal is a change that a question or an earlier wording carries.
type Proposal struct {
	*review.Proposal
	Status review.ProposalStatus
	// Diff is empty until it has been read, and Err is why it could not be. The question can still be answered.
	Diff []ProposedFile
	Err  error
}

// DiffFiles returns the files of [Proposal.Diff] as those of any other diff. A nil proposal has none.
func (p *Proposal) DiffFiles() (files []view.DiffFile) {
	if p != nil {
		for _, file := range p.Diff {
			files = append(files, file.DiffFile)
		}
	}
	return files
}

// ProposedFile is one file of a proposal's patch.
type ProposedFile struct {
	code.ProposedFile
	// LeftOut marks a file that was not applied with the others.
	LeftOut string
}

// Thread is the answers, results and earlier wordings of a question, oldest first.
type Thread []Document

// Changes is where to show what was done for a finished question. A screen reads
// that with a [code.Query], which is too slow to do for every heading.
type Changes struct {
	// Scope is [code.WorkDone], or [code.SinceAsked] for a question that has no work recorded.
	Scope code.Scope
	// Names says what was done by the names of the files alone. It may be "".
	Names string
}

// ChangesOf returns a question's block.
func ChangesOf(question review.Heading) Changes {
	if code.HasWork(question) {
		return Changes{code.WorkDone, view.WorkNames(question.Work())}
	}
	return Changes{Scope: code.SinceAsked}
}

// Title is the words above the diff.
func (c Changes) Title() string {
	if c.Scope == code.WorkDone {
		return "The work"
	}
	return "Changed since it was asked"
}

// Other is the lines that the file has under a heading and no other block holds, as they were typed.
type Other []string

// Kind implements [Block].
func (Text) Kind() string { return "text" }

// Kind implements [Block].
func (Options) Kind() string { return "options" }

// Kind implements [Block].
func (Link) Kind() string { return "link" }

// Kind implements [Block].
func (Address) Kind() string { return "address" }

// Kind implements [Block].
func (*Place) Kind() string { return "place" }

// Kind implements [Block].
func (*Proposal) Kind() string { return "proposal" }

// Kind implements [Block].
func (Thread) Kind() string { return "thread" }

// Kind implements [Block].
func (Changes) Kind() string { return "changes" }

// Kind implements [Block].
func (Other) Kind() string { return "other" }

// Tone says how much a note should stand out.
type Tone int

// The tones, from least to most.
const (
	Quiet Tone = iota
	Notice
	Warning
)

// Note is a few words beside a place or a file.
type Note struct {
	Text string
	Tone Tone
}

// IsPicture reports whether the place shows a picture rather than code.
func (p *Place) IsPicture() bool { return p.Excerpt.Kind == review.PictureExcerpt }

// Drift says what has become of the place. Its text is "" for one that is as it was.
func (p *Place) Drift() Note {
	note := Note{view.Drift(p.Place, p.Now), Notice}
	if p.Side != review.NewSide {
		note.Tone = Quiet
	} else if p.Now.Status == review.Gone && p.Now.Absent == "" {
		note.Tone = Warning
	}
	return note
}

// Read fills in the proposal's diff from its patch.
func (p *Proposal) Read(repo *workspace.Repo) {
	files, err := code.Proposed(repo, p.Proposal)
	p.Diff, p.Err = make([]ProposedFile, len(files)), err
	for i, file := range files {
		p.Diff[i] = p.File(file)
	}
}

// File says what has become of one file of the patch.
func (p *Proposal) File(file code.ProposedFile) ProposedFile {
	return ProposedFile{file, view.LeftOut(p.Status, file.Path)}
}

// Notes say what the file's lines do not show.
func (f ProposedFile) Notes() (notes []Note) {
	if mode := f.ModeChange(); mode != "" {
		notes = append(notes, Note{mode, Notice})
	}
	if f.LeftOut != "" {
		notes = append(notes, Note{f.LeftOut, Warning})
	}
	if f.Instructs {
		notes = append(notes, Note{code.InstructsAgents, Warning})
	}
	return notes
}
