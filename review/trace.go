package review

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"
)

const propTrace = "TRACE"

// Trace says which lines a question's place had become when it was settled, or its review finished.
// It holds no code, and is enough to find those lines in a clone that has none of the review's commits.
type Trace struct {
	Path          string
	Line, EndLine int
	// Blob names the content that the lines count in.
	Blob Hash
	// Repeated says that the same code stood elsewhere in that content.
	Repeated bool
	// Prints stand for the lines and a few around them, from FirstLine on.
	FirstLine int
	Prints    []string
}

const traceFields = 6

// String spells a trace as one word: PATH,LINE,END,BLOB,FIRST,PRINT.PRINT.
func (t Trace) String() string {
	blob := string(t.Blob)
	if t.Repeated {
		blob += "*"
	}
	path := strings.ReplaceAll(url.QueryEscape(t.Path), "%2F", "/")
	return fmt.Sprintf("%s,%d,%d,%s,%d,%s", path, t.Line, t.EndLine, blob, t.FirstLine, strings.Join(t.Prints, "."))
}

// ParseTrace reads what [Trace.String] writes.
func ParseTrace(word string) (_ Trace, ok bool) {
	fields := strings.Split(word, ",")
	if len(fields) != traceFields {
		return Trace{}, false
	}
	path, err := url.QueryUnescape(fields[0])
	ok = err == nil
	number := func(text string) int {
		n, err := strconv.ParseInt(text, 10, 32)
		ok = ok && err == nil && n > 0
		return int(n)
	}
	blob, repeated := strings.CutSuffix(fields[3], "*")
	t := Trace{
		Path: path, Line: number(fields[1]), EndLine: number(fields[2]), Blob: Hash(blob), Repeated: repeated,
		FirstLine: number(fields[4]), Prints: strings.Split(fields[5], "."),
	}
	return t, ok && t.FirstLine <= t.Line && t.Line <= t.EndLine && t.EndLine-t.FirstLine < len(t.Prints)
}

// Traces returns those of a question that can be read.
func (h Heading) Traces() (traces []Trace) {
	for word := range strings.FieldsSeq(h.node.Property(propTrace)) {
		if trace, ok := ParseTrace(word); ok {
			traces = append(traces, trace)
		}
	}
	return traces
}

// Traced is an act that also records the traces of some questions, in place of any that they have.
type Traced struct {
	Act    Act
	Traces map[ID][]Trace
}

func (act Traced) apply(e *edit) error {
	if err := act.Act.apply(e); err != nil {
		return err
	}
	for _, question := range e.Headings() {
		if traces, given := act.Traces[question.ID()]; given {
			var words []string
			for _, trace := range traces {
				words = append(words, trace.String())
			}
			question.node.SetProperty(propTrace, strings.Join(words, " "))
		}
	}
	return nil
}
