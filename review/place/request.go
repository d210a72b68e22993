package place

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"git-ws/review"
)

// Request is a place as it was asked for, before anything is checked or read.
type Request struct {
	// File is absolute, or relative to the directory that the repository was opened from, or to its top.
	File string `json:"file"`
	// Line is 0 for the file as a whole. EndLine is 0 unless there is a range.
	Line    int         `json:"line,omitempty"`
	EndLine int         `json:"end_line,omitempty"`
	Side    review.Side `json:"side,omitempty"`
	Caption string      `json:"caption,omitempty"`
	// Unsaved, if set, is the text of the file's buffer in an editor, in which the lines count.
	Unsaved *string `json:"-"`
}

// ParseRequest reads FILE, FILE:LINE or FILE:LINE-LINE. A colon that no
// number follows is part of the name.
func ParseRequest(text string) (Request, error) {
	request := Request{File: text}
	colon := strings.LastIndexByte(text, ':')
	if numbers := text[colon+1:]; colon >= 0 && numbers != "" && strings.Trim(numbers, "0123456789-") == "" {
		from, to, isRange := strings.Cut(numbers, "-")
		first, firstErr := strconv.Atoi(from)
		last, lastErr := strconv.Atoi(to)
		if firstErr != nil || first < 1 || isRange && (lastErr != nil || last < 1) {
			return Request{}, fmt.Errorf("%q is not a place: write FILE, FILE:LINE or FILE:LINE-LINE, counting lines from 1", text)
		}
		request = Request{File: text[:colon], Line: first, EndLine: last}
	}
	if err := request.check(); err != nil {
		return Request{}, err
	}
	return request, nil
}

// check finds the faults that show without looking at the repository.
func (r Request) check() error {
	switch {
	case r.File == "":
		return fault("A place needs a file.")
	case len(r.File) > maxPathLength:
		return faultf("A place's path is %d bytes long; the limit is %d.", len(r.File), maxPathLength)
	case strings.ContainsRune(r.File, 0):
		return faultf("%q is not a file name: it holds a NUL.", r.File)
	case r.Side != review.NewSide && r.Side != review.OldSide:
		return faultf("%q is not a side of a change: say old, or leave it out for the new one.", r.Side)
	case r.Line < 0 || r.EndLine < 0:
		return faultf("Lines of %q count from 1, so there is no line %d.", r.File, min(r.Line, r.EndLine))
	case r.Line == 0 && r.EndLine > 0:
		return faultf("The range in %q ends at line %d but has no first line: give both.", r.File, r.EndLine)
	case r.EndLine > 0 && r.EndLine < r.Line:
		return faultf("The range %d-%d in %q runs backwards: give the first line first.", r.Line, r.EndLine, r.File)
	}
	return nil
}

const maxPathLength = 4096

// fault is a sentence on what is wrong with a request, as opposed to a failure of I/O.
type fault string

func (f fault) Error() string { return string(f) }

func faultf(format string, args ...any) fault { return fault(fmt.Sprintf(format, args...)) }

func isFault(err error) bool {
	_, ok := errors.AsType[fault](err)
	return ok
}

// lines is the range that r covers.
func (r Request) lines() span { return span{r.Line, max(r.Line, r.EndLine)} }
