package githubtest

import (
	"fmt"
	"net/url"
	"slices"
	"time"

	"git-ws/review/team/forge"
)

// State is all that a server holds.
type State struct {
	Pulls []*Pull
	// PageSize is the most items that are sent at once, whatever is asked for.
	PageSize int
	// EmptyPages puts one before each list.
	EmptyPages bool
	// Drops says which new comments vanish with no error, as one outside the diff can.
	Drops func(text string) bool

	site   *url.URL
	serial int
}

// Pull is a pull request. Everywhere, an empty login is a deleted user.
type Pull struct {
	ID            string
	Number        int
	Title, Author string
	Closed        bool
	Base, Head    forge.Branch
	Threads       []*Thread
	Reviews       []*Review
	Comments      []*Comment

	state *State
}

// Comment is on code or not, or is the text of a review.
type Comment struct {
	ID, Author, Body string
	At               time.Time
	// Review is the one that a comment on code is in.
	Review *Review
}

// Review has its state in GitHub's words.
type Review struct {
	Comment
	State, Commit string
}

// Pending is the state of a review that only its author sees.
const Pending = "PENDING"

// Thread has the place where it was written.
type Thread struct {
	ID string
	At forge.Lines
	// Commit is empty once the server has lost it.
	Commit, Hunk string
	// Moved is how far down the head has the lines.
	Moved int
	// StartsOnOtherSide makes a range cross the diff.
	StartsOnOtherSide  bool
	Outdated, Resolved bool
	Comments           []*Comment
}

func (s *State) id(prefix string) string {
	s.serial++
	return fmt.Sprintf("%s_kwDO%06d", prefix, s.serial)
}

func (s *State) comment(prefix, author, body string) *Comment {
	return &Comment{ID: s.id(prefix), Author: author, Body: body, At: time.Date(2026, 1, 1, 0, 0, s.serial, 0, time.UTC)}
}

// Open adds a pull request.
func (s *State) Open(author string, base, head forge.Branch) *Pull {
	p := &Pull{ID: s.id("PR"), Number: len(s.Pulls) + 1, Title: "Change " + head.Name, Author: author, Base: base, Head: head, state: s}
	s.Pulls = append(s.Pulls, p)
	return p
}

// URL is that of its page.
func (p *Pull) URL() string {
	return p.state.site.JoinPath(Repository.Owner, Repository.Name, "pull", fmt.Sprint(p.Number)).String()
}

// Say adds a comment on no code.
func (p *Pull) Say(author, body string) *Comment {
	c := p.state.comment("IC", author, body)
	p.Comments = append(p.Comments, c)
	return c
}

// Review adds one of the head.
func (p *Pull) Review(author, state, body string) *Review {
	r := &Review{Comment: *p.state.comment("PRR", author, body), State: state, Commit: p.Head.Commit}
	p.Reviews = append(p.Reviews, r)
	return r
}

// Start adds a thread to a review.
func (p *Pull) Start(in *Review, at forge.Lines, body string) *Thread {
	t := &Thread{ID: p.state.id("PRRT"), At: at, Commit: in.Commit}
	p.Threads = append(p.Threads, t)
	p.Reply(in, t, body)
	return t
}

// Reply adds a comment to a thread, as a part of a review.
func (p *Pull) Reply(in *Review, to *Thread, body string) *Comment {
	c := p.state.comment("PRRC", in.Author, body)
	c.Review, to.Comments = in, append(to.Comments, c)
	return c
}

// Published returns every text that all can see.
func (p *Pull) Published() (texts []string) {
	for _, t := range p.Threads {
		for _, c := range t.seenBy("") {
			texts = append(texts, c.Body)
		}
	}
	for _, r := range p.Reviews {
		if r.State != Pending {
			texts = append(texts, r.Body)
		}
	}
	for _, c := range p.Comments {
		texts = append(texts, c.Body)
	}
	return texts
}

func (r *Review) isSeenBy(login string) bool { return r.State != Pending || r.Author == login }

func (t *Thread) seenBy(login string) []*Comment {
	return where(t.Comments, func(c *Comment) bool { return c.Review.isSeenBy(login) })
}

func (p *Pull) commentsIn(r *Review) (comments []*Comment) {
	for _, t := range p.Threads {
		comments = append(comments, where(t.Comments, func(c *Comment) bool { return c.Review == r })...)
	}
	return comments
}

func where[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}
