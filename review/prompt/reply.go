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
func AlreadyBound(workspace string) error { return badInput(alreadyBound, workspace) }

// Finished refuses to join a review that has ended.
func Finished(workspace string) error { return badInput(isFinished, workspace) }

// NothingCame ends a wait that ran out.
func NothingCame(waited time.Duration) string {
	return fmt.Sprintf(nothingCame, int(waited.Round(time.Second).Seconds()))
}

func badInput(format string, args ...any) error {
	return &review.Refusal{Reason: review.BadInput, Message: fmt.Sprintf(format, args...)}
}

// Receipt says what a write did, as in "added k3v9x2mq", and quotes the line of
// each of its places so that a wrong number shows.
func Receipt(outcome review.Outcome, anchors []review.Anchor) string {
	verb := string(outcome.Event.Verb)
	switch outcome.Event.Verb {
	case review.Asked, review.Told, review.Delegated:
		verb = "added"
	case review.Rewrote:
		verb = "rewrote"
	case review.Dropped:
		verb = "dropped"
	default:
	}
	return lines(view.Safe(verb+" "+string(outcome.ID)), Anchors(anchors))
}

// Anchors quotes the line of each place, and says whether it carries a hunk and if not, why.
func Anchors(anchors []review.Anchor) string {
	var rows []string
	for _, anchor := range anchors {
		rows = append(rows, anchor.Place.String()+" ("+lack(anchor)+")")
		for i, line := range anchor.Lines {
			rows = append(rows, fmt.Sprintf("  %d | %s", anchor.Place.Line+i, line))
		}
	}
	return joinSafe(rows)
}

func lack(anchor review.Anchor) string {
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

// AfterWrite says where a write on the given heading leaves the writer.
func (r Reader) AfterWrite(written review.ID) (string, error) {
	held, holds := r.Held()
	if holds && held.ID() == written {
		row, err := r.row(held)
		return Paragraphs(row, onlyWork, r.Goal()), err
	}
	if holds {
		text := fmt.Sprintf(stillHeld, view.Safe(string(held.ID())))
		if slices.ContainsFunc(r.Record.Awaits, func(part review.Link) bool { return part.ID == written }) {
			text = lines(text, waitForPart)
		}
		return text, nil
	}

	const mostNamed = 5
	next := r.Next()
	if len(next) == 0 && r.MustWait {
		return lines(nothingLeft, mustWait), nil
	} else if len(next) == 0 {
		return nothingLeft, nil
	}
	var ids []string
	for _, question := range next[:min(len(next), mostNamed)] {
		ids = append(ids, view.Safe(string(question.ID())))
	}
	return fmt.Sprintf(stillYours, strings.Join(ids, ", ")), nil
}

// Refusal says why a call was refused, and names the call to make instead.
func (r Reader) Refusal(refusal *review.Refusal) string {
	var answers []string
	for _, answer := range refusal.Answers {
		answers = append(answers, r.entryLines(answer)...)
	}
	wayOut := strings.ReplaceAll(waysOut[refusal.Reason], "{id}", view.Safe(string(refusal.About)))
	return lines(refusal.Error(), joinSafe(answers), wayOut)
}

// Loss tells the writer that the question it held is no longer its own, if that is so.
func (r Reader) Loss() string {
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
		return r.Loss(), nil
	}
	row, err := r.row(news.Question)
	if err != nil {
		return "", err
	}
	text := lines(r.Headline()+" "+nowReads, row)
	r.NoteHeard(news)
	return text, nil
}
