package pulls

import (
	"errors"
	"slices"
	"strings"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/proposal"
	"git-ws/review/team/forge"
)

// suggest gives a thread the last change that is suggested in it, as a proposal. Without its commit it stays a block of text.
func (p *pulling) suggest(thread *review.ForgeThread, from forge.Thread, known *memory, patches map[string][]byte) error {
	if from.At.Side == forge.Old || from.At.Line < 1 || thread.Dropped {
		return nil
	}
	for _, comment := range slices.Backward(thread.Comments) {
		lines, found := suggestionIn(comment.Text)
		if !found {
			continue
		}
		if thread.KeepsProposal = !p.has(gitstore.Hash(from.Commit)); thread.KeepsProposal {
			heading, isHere := known.headingOf(*thread)
			says := func(part review.Heading) bool { return part.MatchesComment(comment) }
			thread.KeepsProposal = isHere && (says(heading) || slices.ContainsFunc(heading.Entries(), says))
			return nil
		}
		replaced := review.Lines{First: from.At.Line, Last: max(from.At.Line, from.At.EndLine)}
		patch, err := proposal.Replacing(p.repo.Git(), gitstore.Hash(from.Commit), from.At.Path, replaced, lines)
		if _, isFault := errors.AsType[*proposal.FaultError](err); isFault {
			return nil
		} else if err != nil {
			return err
		}
		if thread.Proposal, err = proposal.Describe(p.repo.Git(), patch); err != nil {
			return err
		}
		// A patch that no heading names would stay in the tree.
		if heading, isHere := known.headingOf(*thread); !isHere || heading.IsNote() {
			patches[thread.Proposal.Patch] = patch
		}
		return nil
	}
	return nil
}

var suggestionFence = lazyPattern("^ {0,3}(`{3,}|~{3,})[ \t]*(.*?)[ \t]*$")

// suggestionIn returns the lines of a comment's first suggestion block. None mean that the lines should go.
func suggestionIn(text string) (lines []string, found bool) {
	var fence string
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		match := suggestionFence().FindStringSubmatch(line)
		switch {
		case fence == "" && match != nil:
			fence, found = match[1], match[2] == "suggestion"
		case fence != "" && match != nil && match[2] == "" && strings.HasPrefix(match[1], fence):
			if found {
				return lines, true
			}
			fence = ""
		case found:
			lines = append(lines, line)
		}
	}
	return nil, false
}
