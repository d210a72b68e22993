package api

import (
	"bufio"
	"bytes"
	"errors"

	"git-ws/cmd/internal/reports"
	"git-ws/review"
	"git-ws/review/view"
)

// Listing is some headings of a workspace.
type Listing struct {
	view.Workspace
	Groups   []Group   `json:"groups,omitempty" jsonschema:"Given if group is"`
	Headings []Heading `json:"headings"`
}

// Group is the headings that have one state, or one value in a field.
type Group struct {
	Label string      `json:"label"`
	IDs   []review.ID `json:"ids"`
}

// lazyListing is a [Listing] that describes each heading only as it is written. Thousands of them with their acts would fill the memory.
type lazyListing struct {
	Listing
	describer
	sources []review.Heading
	// details has the same headings with their code, or is nil. They are read first, since that can fail.
	details []view.Heading
}

// listing gives the places their code and today's lines, if it has a locator.
func (c *call) listing(headings []review.Heading, locate view.Locator, with withActs) (_ *lazyListing, err error) {
	l := &lazyListing{Listing: Listing{Workspace: reports.Listing(c.ws, c.snapshot, nil), Headings: []Heading{}}, sources: headings}
	l.describer, err = c.describer(with)
	for i := 0; locate != nil && err == nil && i < len(headings); i++ {
		var detail view.Heading
		if detail, err = view.Detail(headings[i], locate); err == nil {
			l.details, err = append(l.details, detail), c.ctx.Err()
		}
	}
	return l, err
}

// write leaves a failure to write for the Flush to report.
func (l *lazyListing) write(out *bufio.Writer) error {
	const end = "]}"
	var line bytes.Buffer
	encoder := newEncoder(&line)
	if err := encoder.Encode(l.Listing); err != nil { // Headings is its last key.
		return err
	}
	_, _ = out.Write(bytes.TrimSuffix(line.Bytes(), []byte(end+"\n")))
	var described Heading
	for i, source := range l.sources {
		if line.Reset(); i > 0 {
			line.WriteByte(',')
		}
		if l.details != nil {
			described = l.heading(source, l.details[i], described.Acts)
		} else {
			described = l.heading(source, view.Summary(source), described.Acts)
		}
		if err := encoder.Encode(&described); err != nil {
			return err
		}
		if _, err := out.Write(bytes.TrimSuffix(line.Bytes(), []byte("\n"))); err != nil {
			return err
		}
	}
	_, err := out.WriteString(end)
	return err
}

// MarshalJSON implements [json.Marshaler].
func (l *lazyListing) MarshalJSON() ([]byte, error) {
	var whole bytes.Buffer
	out := bufio.NewWriter(&whole)
	err := errors.Join(l.write(out), out.Flush())
	return whole.Bytes(), err
}
