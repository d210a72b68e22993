package pulls

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"sync"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/quoted"
	"git-ws/review/team"
	"git-ws/review/team/forge"
	"git-ws/review/workspace"
)

// longestBody is in bytes. GitHub takes 65,536 characters, and a client may add a few.
const longestBody = 64_000

// Where says how a part of a push reaches the pull request.
type Where string

// The ways in which it can.
const (
	AsReply       Where = "reply"
	OnLines       Where = "comment"
	InBody        Where = "body"
	AsResolved    Where = "resolve"
	AsNotResolved Where = "reopen"
)

// Part is one thing that a push does.
type Part struct {
	Heading review.ID `json:"heading"`
	Where   Where     `json:"where"`
	// Title says where it goes, and Text is its Markdown, less the addresses of the links that a push adds.
	Title string `json:"title"`
	Text  string `json:"text,omitempty"`

	thread  forge.Thread
	at      forge.Lines
	body    string // with its markers
	markers []Marker
}

// Lines are those of the text.
func (p Part) Lines() []string {
	if p.Text == "" {
		return nil
	}
	return strings.Split(p.Text, "\n")
}

// Draft is all that a push would do to a pull request as it stands.
type Draft struct {
	Pull  forge.PullRequest
	Parts []Part
	// Warnings say what is left out, and why.
	Warnings []string
	// unseenHead means that the user has had no way to read the head's commit here.
	unseenHead bool
	site       forge.Forge
}

// Digest stands for all that a draft would do, to which commit, and in whose name.
func (d Draft) Digest() review.ChangeDigest {
	all := fmt.Appendf(nil, "%q %q %q", d.Pull.URL, d.Pull.Head.Commit, d.Pull.Viewer.Login)
	for _, part := range d.Parts {
		all = fmt.Appendf(all, "%q %q %#v %q", part.Where, part.thread.ID, part.at, part.body)
	}
	sum := sha256.Sum256(all)
	return review.ChangeDigest(hex.EncodeToString(sum[:8]))
}

type drafter struct {
	Draft
	ledger   ledger
	placer   func() (placer, error)
	redactor func() (quoted.Redactor, error)
	// bodySize is that of the review's body so far.
	bodySize int
}

// Preview works out what the workspace's pull request, or else the branch's, lacks. It posts nothing.
func Preview(ctx context.Context, ws *workspace.Workspace, connect Connector) (Draft, error) {
	snapshot, err := ws.Read()
	if err != nil {
		return Draft{}, err
	}
	user, err := ws.Repo().User()
	if err != nil {
		return Draft{}, err
	}
	p, err := readFor(ctx, ws, snapshot, connect)
	if err != nil {
		return Draft{}, err
	}
	d := drafter{
		Draft: Draft{Pull: p.pull, site: p.forge}, ledger: ledgerOf(p.pull), placer: sync.OnceValues(p.placer),
		redactor: sync.OnceValues(func() (quoted.Redactor, error) { return team.Redactor(ws, snapshot) }),
	}
	if err := d.compareHeads(p); err != nil {
		return Draft{}, err
	}
	// A new pull request has none of what was posted on the one before it.
	for _, heading := range snapshot.SeenBy(user).WithPullRequest(review.PullRequest(p.pull.URL)).Headings() {
		if err := d.addHeading(heading); err != nil {
			return Draft{}, err
		}
	}
	return d.Draft, nil
}

func readFor(ctx context.Context, ws *workspace.Workspace, snapshot *workspace.Snapshot, connect Connector) (*pulling, error) {
	p := &pulling{repo: ws.Repo(), Wanted: Wanted{Current: ws, Progress: func(int) {}}, changes: map[string]review.Change{}}
	isForeign, foreignErr := ws.IsForeign()
	branch, err := p.repo.Git().WorkBranch()
	if err := cmp.Or(foreignErr, err); err != nil {
		return nil, err
	}
	if isForeign && snapshot.PullRequest() == "" {
		return nil, fmt.Errorf("workspace %s belongs to another branch, and to no pull request yet; run `git ws pr pull NUMBER` in it first", ws.Name())
	}
	p.branch = branch
	return p, p.read(ctx, connect)
}

// compareHeads says where the pull request has other code than the user has before them.
func (d *drafter) compareHeads(p *pulling) error {
	git, head := p.repo.Git(), gitstore.Hash(d.Pull.Head.Commit)
	checkedOut, headErr := git.Head()
	pulled, pulledErr := git.ReadRef(gitstore.Ref("refs/" + p.refsOf() + "head"))
	var tips []gitstore.Hash
	var tipsErr error
	if !p.isCheckedOut && gitstore.ValidBranchName(d.Pull.Head.Name) {
		tips, tipsErr = git.BranchTips(d.Pull.Head.Name)
	}
	d.unseenHead = head != checkedOut && (p.isCheckedOut || head != pulled && !slices.Contains(tips, head))
	if d.unseenHead && p.isCheckedOut {
		d.warn("The pull request is at %.12s, and your branch at %.12s. Its readers see only what is pushed.", head, checkedOut)
	} else if d.unseenHead {
		d.warn("The pull request has moved on to %.12s since you pulled it.", head)
	}
	if !d.Pull.Open {
		d.warn("The pull request is closed.")
	}
	return cmp.Or(headErr, pulledErr, tipsErr)
}

func (d *drafter) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(d.Warnings, warning) {
		d.Warnings = append(d.Warnings, warning)
	}
}

func (d *drafter) addHeading(heading review.Heading) error {
	words := slices.DeleteFunc(heading.ToPost(), d.ledger.has)
	thread, hasThread := d.ledger.threadOf(heading)
	var resolution review.Resolution
	if hasThread && thread.Resolved == heading.Source().Resolved { // Otherwise somebody has changed it since the last pull.
		resolution = heading.ResolutionFrom(thread.Resolved)
	}
	switch {
	case len(words) > 0 && heading.IsPending():
		d.warn("%s is left out: it has pulled changes that you have not accepted. Read it, and run `git ws accept %[1]s`.", heading.ID())
		return nil
	case len(words) > 0 && !hasThread:
		return d.addOpening(heading, words)
	}
	title := fmt.Sprintf("%s's thread on %s", loginOf(thread), spot{at: thread.At})
	for _, reply := range words {
		if added, err := d.add(Part{Where: AsReply, Title: "Reply in " + title, thread: thread}, lead{}, reply); err != nil || !added {
			return err // What follows would make no sense without it.
		}
	}
	if resolution == "" {
		return nil
	}
	part := Part{Heading: heading.ID(), Where: AsResolved, Title: "Resolve " + title, thread: thread}
	if resolution == review.Unresolve {
		part.Where, part.Title = AsNotResolved, "Reopen "+title
	}
	if d.Pull.Lacks.Resolving {
		part.Title, part.Text = fmt.Sprintf("Left for you to %s: %s", resolution, title), thread.Comments[0].URL
		d.warn("This forge's API cannot resolve or reopen a thread, so do that on its page.")
	}
	d.Parts = append(d.Parts, part)
	return nil
}

func loginOf(thread forge.Thread) string {
	if len(thread.Comments) == 0 {
		return ""
	}
	return cmp.Or(thread.Comments[0].Author.Login, "a deleted user")
}

// addOpening adds words that have no thread to go to, as one comment.
func (d *drafter) addOpening(heading review.Heading, words []review.Heading) error {
	part, opening := Part{Where: InBody, Title: "In the review's body"}, heading.Opening()
	var lead lead
	if source := heading.Source(); source != (review.Source{}) {
		lead.point("In reply to", "a comment by "+codeSpan(cmp.Or(opening.Person().Login(), opening.Person().Short())), source.URL)
	} else if words[0].Identity().ID() != heading.ID() && d.ledger.has(opening) {
		lead.add("> " + inertLine(opening.Title()))
	}
	for i, place := range opening.Body().Places {
		placer, err := d.placer()
		if err != nil {
			return err
		}
		found, err := placer.find(place, opening.Origin(place))
		switch {
		case err != nil:
			return err
		case i == 0 && found.inDiff && (found.at.Line > 0 || !d.Pull.Lacks.WholeFiles):
			if found.at.EndLine > 0 && d.Pull.Lacks.Ranges {
				lead.point("On", codeSpan(found.String()), found.link)
				found.at.Line, found.at.EndLine = found.at.EndLine, 0
			}
			part = Part{Where: OnLines, Title: "Comment on " + found.String(), at: found.at}
		case found.link != "":
			lead.point("On", codeSpan(found.String()), found.link)
		case heading.Source() == review.Source{}:
			unplaced, err := d.unplaced(heading, place)
			if err != nil {
				return err
			}
			lead.add(unplaced)
		}
	}
	_, err := d.add(part, lead, words...)
	return err
}

// lead is the paragraphs that say what some words are about. A preview shows them without their links' long addresses.
type lead struct{ posted, shown string }

func (l *lead) add(paragraph string) {
	l.posted += paragraph + "\n\n"
	l.shown += paragraph + "\n\n"
}

func (l *lead) point(words, what, address string) {
	link := what
	if address != "" {
		link = "[" + what + "](<" + address + ">)"
	}
	l.posted += words + " " + link + ":\n\n"
	l.shown += words + " " + what + ":\n\n"
}

// unplaced introduces code that the pull request does not have, with as much of it as may leave the clone.
func (d *drafter) unplaced(heading review.Heading, place review.Place) (string, error) {
	d.warn("%s is about %s, which reads otherwise on the pull request. To comment on the line, push the branch first.", heading.ID(), place.WithSide())
	text := "On " + codeSpan(place.WithSide()) + ", as it stood outside this pull request:"
	if len(place.Quote) == 0 {
		return text, nil
	}
	redactor, err := d.redactor()
	return text + "\n\n" + d.quote(heading, redactor.Place(place).Quote), err
}

func (d *drafter) quote(heading review.Heading, lines []string) string {
	if slices.Contains(lines, quoted.LeftOut) {
		d.warn("%s quotes lines that are not committed. They are left out.", heading.Top().ID())
	}
	return codeBlock(lines)
}

// add gives a part its words, and reports whether they fit.
func (d *drafter) add(part Part, before lead, words ...review.Heading) (bool, error) {
	part.Heading = words[0].Top().ID()
	var bodies, texts []string
	for _, said := range words {
		text, err := d.markdown(said)
		if err != nil {
			return false, err
		}
		marker := MarkerOf(said)
		part.markers, bodies = append(part.markers, marker), append(bodies, marker.Mark(before.posted+text))
		texts, before = append(texts, asRead(marker.Mark(before.shown+text))), lead{}
	}
	part.body, part.Text = strings.Join(bodies, "\n\n"), strings.Join(texts, "\n\n")
	size := len(part.body) + len(bodySeparator)
	switch {
	case size > longestBody:
		d.warn("%s is left out: it has %d bytes, and a comment holds %d. Shorten it with `git ws reword`, or keep it private with `git ws pr pick --undo`.",
			review.Join(review.IDsOf(words), ", "), size, longestBody)
		return false, nil
	case part.Where == InBody && d.bodySize+size > longestBody:
		d.warn("The review's body is full. Push again for the rest.")
		return false, nil
	case part.Where == InBody:
		d.bodySize += size
	}
	d.Parts = append(d.Parts, part)
	return true, nil
}

// markdown spells out one heading's or entry's words. A writer's are marked as such.
func (d *drafter) markdown(words review.Heading) (string, error) {
	body := words.Outline()
	title, said := words.PublicWords()
	lines := []string{title}
	for _, line := range said {
		if line.Bullet {
			line.Text = "- " + line.Text
		}
		lines = append(lines, line.Text)
	}
	for i, option := range body.Options {
		lines = append(lines, fmt.Sprintf("%d. %s", i+1, option))
	}
	for _, address := range body.Addresses {
		lines = append(lines, "", strings.TrimSpace(address.Caption+" "+address.URL))
	}
	text := inert(strings.Join(lines, "\n"))
	if words.QuotedFile() != "" && body.SaidOn != "" {
		redactor, err := d.redactor()
		if err != nil {
			return "", err
		}
		text = d.quote(words, []string{redactor.SaidOn(body.SaidOn)}) + "\n\n" + text
	}
	if writer := words.Writer(); writer != "" {
		text = "*Written by " + codeSpan(string(writer)) + ", a coding agent:*\n\n" + text
	}
	return text, nil
}
