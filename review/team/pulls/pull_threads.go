package pulls

import (
	"cmp"
	"slices"
	"strings"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/team/forge"
	"git-ws/review/workspace"
)

// write turns the pull request into the act that follows it.
func (p *pulling) write(ws *workspace.Workspace) (workspace.Write, error) {
	snapshot, err := ws.Read()
	if err != nil {
		return workspace.Write{}, err
	}
	known, err := recall(ws, snapshot, p.pull)
	if err != nil {
		return workspace.Write{}, err
	}
	act := review.Follow{PullRequest: review.PullRequest(p.pull.URL), Pull: known.pull}
	if p.home.branch == "" {
		if act.Review, err = p.changeAt(p.pull.Head.Commit); err != nil {
			return workspace.Write{}, err
		}
	}
	if act.Threads, err = p.verdicts(known); err != nil {
		return workspace.Write{}, err
	}
	for _, comment := range p.pull.Comments {
		if thread := known.thread(review.Source{}, comment); len(thread.Comments) > 0 {
			act.Threads = append(act.Threads, thread)
		}
	}
	onCode := make([]review.ForgeThread, len(p.pull.Threads))
	for i, thread := range p.pull.Threads {
		onCode[i] = known.thread(review.Source{Thread: review.ForgeID(thread.ID), Outdated: thread.Outdated, Resolved: thread.Resolved}, thread.Comments...)
	}
	write := workspace.Write{Files: map[string][]byte{}}
	if write.Pinned, err = p.place(onCode, known); err != nil {
		return write, err
	}
	for i := range onCode {
		if err := p.suggest(&onCode[i], p.pull.Threads[i], known, write.Files); err != nil {
			return write, err
		}
	}
	act.Threads = append(act.Threads, onCode...)
	slices.SortStableFunc(act.Threads, func(a, b review.ForgeThread) int { return cmp.Compare(begun(a), begun(b)) })
	write.Act = act
	return write, nil
}

func begun(thread review.ForgeThread) int64 {
	if len(thread.Comments) == 0 {
		return 0
	}
	return thread.Comments[0].At.Unix()
}

// verdicts makes a note of each review that says something, and an approval of each one that stands.
func (p *pulling) verdicts(known *memory) (threads []review.ForgeThread, _ error) {
	for _, given := range p.pull.Reviews {
		source, words := review.Source{Verdict: review.ForgeVerdict(given.Verdict)}, given.Comment
		if own, isOwn := known.posted[words.ID]; isOwn && own.rest == "" && given.Author.Is(p.pull.Viewer) {
			continue
		} else if isOwn && own.rest == "" {
			words.ID, words.Text = "verdict-"+given.ID, ""
		}
		if WithoutMarkers(words.Text) == "" && given.Verdict == forge.ChangesRequested {
			words.Text = "Requests changes"
		}
		if WithoutMarkers(words.Text) != "" {
			threads = append(threads, known.thread(source, words))
		}
		if given.Verdict != forge.Approved || p.pull.LatestVerdict(given.Author).ID != given.ID {
			continue
		}
		approval := review.ForgeThread{Source: source, Approves: unknownChange, Comments: []review.ForgeComment{commentOf(given.Comment)}}
		approval.Comments[0].Text = "Approved"
		if err := p.approve(&approval, given.Commit, known); err != nil {
			return nil, err
		}
		threads = append(threads, approval)
	}
	return threads, nil
}

// unknownChange is the digest of no change, so an approval of a commit that is gone counts as moved on.
const unknownChange review.ChangeDigest = "unknown"

func (p *pulling) approve(approval *review.ForgeThread, commit string, known *memory) (err error) {
	id := known.pull.HeadingID(*approval)
	approval.Dropped = known.removed[KeyOf(id)]
	if _, isHere := known.index[id]; isHere {
		return nil
	}
	if approval.Anchors.Change, err = p.changeAt(commit); err != nil || approval.Anchors.Change.Base == "" {
		return err
	}
	content, err := code.ContentOf(p.repo, approval.Anchors.Change)
	approval.Approves = content.Digest
	return err
}

// pointer is a paragraph of [lead.point], with the first character of the prose that follows it.
var pointer = lazyPattern("(?m)^(On|In reply to) \\[(.+)\\]\\(<[^<>\\s]+>\\):\n\n([^`~>\n])")

func commentOf(comment forge.Comment) review.ForgeComment {
	if markerLine().MatchString(comment.Text) { // A link that a push put first would be all of the title.
		comment.Text = asRead(pointer().ReplaceAllString(comment.Text, "$1 $2: $3"))
	}
	return review.ForgeComment{
		ID: review.ForgeID(strings.ToValidUTF8(string(comment.ID), "")), By: review.ForgePerson(comment.Author.Login, comment.Author.Name),
		At: comment.At, Text: WithoutMarkers(comment.Text), URL: comment.URL,
	}
}
