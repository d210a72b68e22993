package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"git-ws/review"
)

// Decided says what has become of a proposal, as in "applied 2 of 3" or
// "not applied here; applied by Bob". It is "" until somebody has decided.
func Decided(status review.ProposalStatus) string {
	applied := len(status.Applied())
	if len(status.Elsewhere) == 0 && status.Decision != review.Applied && applied == 0 {
		return string(status.Decision)
	} else if len(status.Elsewhere) == 0 && status.Decision == review.Applied && applied > 0 {
		return appliedOf(applied, status)
	}
	var parts []string
	switch here := status.Here; {
	case here == nil:
	case here.Err != nil:
		parts = append(parts, fmt.Sprintf("not checked here (%v)", here.Err))
	case applied > 0:
		parts = append(parts, appliedOf(applied, status)+" here")
	case here.Differs && anybodyApplied(status):
		parts = append(parts, "does not fit here")
	case anybodyApplied(status):
		parts = append(parts, "not applied here")
	}
	for _, verdict := range status.Verdicts {
		isOwn := !slices.ContainsFunc(status.Elsewhere, func(other review.Verdict) bool { return other.By == verdict.By })
		if verdict.Decision != review.Applied {
			parts = append(parts, string(verdict.Decision)+by(verdict))
		} else if !isOwn || applied == 0 {
			parts = append(parts, appliedOf(len(status.Files)-len(verdict.LeftOut), status)+by(verdict))
		}
	}
	return strings.Join(parts, "; ")
}

func appliedOf(count int, status review.ProposalStatus) string {
	if count < len(status.Files) {
		return fmt.Sprintf("applied %d of %d", count, len(status.Files))
	}
	return "applied"
}

func by(verdict review.Verdict) string {
	if verdict.By.Name == "" {
		return ""
	}
	if verdict.Decision == review.Failed {
		return " for " + verdict.By.Name
	}
	return " by " + verdict.By.Name
}

func anybodyApplied(status review.ProposalStatus) bool {
	return slices.ContainsFunc(status.Verdicts, func(verdict review.Verdict) bool { return verdict.Decision == review.Applied })
}

// LeftOut says that a file was skipped when a proposal was applied in part. It is "" for any other file.
func LeftOut(status review.ProposalStatus, path string) string {
	if applied := status.Applied(); slices.Contains(applied, path) {
		return ""
	} else if len(applied) > 0 {
		return "not applied"
	}
	var names []string
	for _, verdict := range status.Verdicts {
		if slices.Contains(verdict.LeftOut, path) {
			names = append(names, cmp.Or(verdict.By.Name, "someone"))
		}
	}
	if len(names) == 0 {
		return ""
	}
	return "left out by " + strings.Join(names, ", ")
}

// DecidedByFile is [Decided], and then each file that [LeftOut] marks, for a reader who is not shown the files.
func DecidedByFile(status review.ProposalStatus) string {
	parts := []string{Decided(status)}
	for _, file := range status.Files {
		if mark := LeftOut(status, file); mark != "" {
			parts = append(parts, file+" "+mark)
		}
	}
	return strings.Join(parts, "; ")
}
