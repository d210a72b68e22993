package prompt

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"git-ws/review"
	"git-ws/review/view"
)

// Bound says which workspace a session has, and under what name.
func Bound(workspace string, writer review.WriterName) string {
	return fmt.Sprintf(bound, workspace, writer)
}

// AlreadyBound refuses a second workspace.
func AlreadyBound(workspace string) error { return review.BadInputf(alreadyBound, workspace) }

// Finished refuses to join a review that has ended.
func Finished(workspace string) error { return review.BadInputf(isFinished, workspace) }

// NothingCame ends a wait that ran out.
func (r Reader) NothingCame(waited time.Duration) string {
	advice := willBeWoken
	if r.MustWait {
		advice = waitAgain
	}
	return fmt.Sprintf(nothingCame, int(waited.Round(time.Second).Seconds())) + " " + advice
}

// Receipt says what a write did, as in "added k3v9x2mq", and quotes the line of
// each of its places so that a wrong number shows.
func Receipt(event review.Event, anchors []review.Anchor) string {
	verb := string(event.Verb)
	switch event.Verb {
	case review.GoalSet:
		return goalIsSet
	case review.SharedSet:
		return view.Safe("set " + event.Detail)
	case review.Asked, review.Told, review.Toured, review.Delegated:
		verb = "added"
	case review.Planned:
		verb = "put up the plan"
	case review.Rewrote:
		verb = "rewrote"
	case review.Dropped:
		verb = "dropped"
	default:
	}
	return lines(view.Safe(verb+" "+review.Join(event.IDs, " ")), anchorLines(anchors))
}

// anchorLines quotes the line of each place, and says whether it carries a hunk and if not, why.
func anchorLines(anchors []review.Anchor) string {
	var rows []string
	for _, anchor := range anchors {
		rows = append(rows, anchor.Place.String()+" ("+hunkNote(anchor)+")")
		for i, line := range anchor.Lines {
			rows = append(rows, fmt.Sprintf("  %d | %s", anchor.Place.Line+i, line))
		}
	}
	return joinSafe(rows)
}

func hunkNote(anchor review.Anchor) string {
	switch anchor.Lack {
	case review.NoRevspec:
		return lacksRevspec
	case review.OutsideChange:
		if len(anchor.Nearest) == 0 {
			return lacksChange
		}
		numbers := make([]string, len(anchor.Nearest))
		for i, line := range anchor.Nearest {
			numbers[i] = strconv.Itoa(line)
		}
		return fmt.Sprintf(lacksLine, strings.Join(numbers, ", "))
	case review.IsPicture:
		return isPicture
	case review.PrivatePicture:
		return isLocalPicture
	default:
		return cmp.Or(view.WhyNoExcerpt(anchor.Lack), hasHunk)
	}
}

// AfterWrite says where a write on the given headings leaves the writer.
func (r Reader) AfterWrite(written ...review.ID) (string, error) {
	r = r.Terse()
	held, holds := r.Held()
	if holds && slices.Contains(written, held.ID()) {
		row, err := r.row(held)
		r.noteKnown(held)
		return Paragraphs(row, r.once(holdingTopic, onlyWork), r.once(goalTopic, r.goal()), r.shared(), r.fields()), err
	}
	if holds {
		text := fmt.Sprintf(stillHeld, view.Safe(string(held.ID())))
		if slices.ContainsFunc(r.Record.Awaits, func(part review.Link) bool { return slices.Contains(written, part.ID) }) {
			text = lines(text, waitForPart)
		}
		return text, nil
	}

	const mostNamed = 5
	next := r.Next()
	if len(next) == 0 {
		return r.idleAdvice(), nil
	}
	var ids []string
	for _, question := range next[:min(len(next), mostNamed)] {
		ids = append(ids, view.Safe(string(question.ID())))
	}
	return fmt.Sprintf(stillYours, strings.Join(ids, ", ")), nil
}

// idleAdvice tells a writer with no work the one way in which it will hear of more.
func (r Reader) idleAdvice() string {
	if r.MustWait {
		return mustWait
	}
	return nothingLeft
}

// NotTakenUp says why a write that stands was not followed by taking up the next question.
func NotTakenUp(cause error) string { return view.Safe(fmt.Sprintf(notTakenUp, cause)) }

// Refusal says why a call was refused, and names the call to make instead.
func (r Reader) Refusal(refusal *review.Refusal) string {
	var answers []string
	for _, answer := range refusal.Answers {
		answers = append(answers, r.entryLines(answer)...)
	}
	wayOut := waysOut[refusal.Reason]
	if refusal.Reason == review.AskedIfSure {
		if len(r.Workspace.Checks()) > 0 {
			wayOut += " " + runChecks
		}
		wayOut = cmp.Or(r.Terse().once(closingTopic, wayOut), askedAgain)
	}
	wayOut = strings.ReplaceAll(wayOut, "{id}", view.Safe(string(refusal.About)))
	return lines(refusal.Error(), joinSafe(answers), wayOut)
}

// LostQuestion tells the writer that the question it held is no longer its own, if that is so.
func (r Reader) LostQuestion() string {
	news, _ := r.News()
	if !news.Lost {
		return ""
	}
	r.NoteHeard(news)
	format := wasTakenAway
	switch {
	case news.Dropped:
		format = wasDropped
	case news.Question.State() == review.Done:
		format = wasSettled
	case news.Question.State() == review.Maybe:
		format = wasPutOff
	}
	return view.Safe(fmt.Sprintf(format, string(news.Was.ID)+" "+strconv.Quote(news.Was.Title)))
}

// Headline says what the user has done to the question that the writer still holds, if anything.
func (r Reader) Headline() string {
	news, _ := r.News()
	var sentences []string
	if news.Reworded {
		sentences = append(sentences, wasReworded)
	}
	if news.Withdrawn > 0 {
		sentences = append(sentences, wasWithdrawn)
	}
	if len(news.Answers) > 0 {
		sentences = append(sentences, wasAnswered)
	}
	return strings.Join(sentences, " ")
}

// Update tells the writer all that has happened to the question that it held, if anything.
func (r Reader) Update() (string, error) {
	news, isNews := r.News()
	if !isNews || news.Lost {
		return r.LostQuestion(), nil
	}
	row, err := r.row(news.Question)
	if err != nil {
		return "", err
	}
	text := lines(r.Headline()+" "+nowReads, row)
	r.NoteHeard(news)
	r.noteKnown(news.Question)
	return text, nil
}
