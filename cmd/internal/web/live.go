package web

import (
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"net/http"
	"sync"

	"git-ws/review"
)

// bell wakes every open page when something may have changed. The zero value is ready.
type bell struct {
	mu   sync.Mutex
	rung chan struct{}
}

// next returns a channel that the next ring closes.
func (b *bell) next() <-chan struct{} {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.rung == nil {
		b.rung = make(chan struct{})
	}
	return b.rung
}

func (b *bell) ring() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.rung != nil {
		close(b.rung)
		b.rung = nil
	}
}

// update is one server-sent event: the header, and the outline if that has changed.
type update struct {
	Header  template.HTML  `json:"header,omitempty"`
	Outline *outlineUpdate `json:"outline,omitempty"`
	// Trouble is why the workspace cannot be shown as it is now.
	Trouble string `json:"trouble,omitempty"`
}

type outlineUpdate struct {
	Stamp stamp       `json:"stamp"`
	Order []review.ID `json:"order"`
	Walk  []review.ID `json:"walk"`
	// Rows has only the headings that are new or changed.
	Rows map[review.ID]template.HTML `json:"rows"`
}

// shown is what one page has been sent.
type shown struct {
	header  template.HTML
	outline stamp
	rows    map[review.ID]stamp
}

// events keeps a page up to date from the stamp that it has, for as long as it listens.
func (v *visit) events() error {
	v.w.Header().Set("Content-Type", "text/event-stream")
	has := shown{outline: stamp(v.param("stamp"))}
	for {
		stirred := v.bell.next()
		news, err := v.catchUp(&has)
		if err != nil {
			news, has.header = update{Trouble: err.Error()}, ""
		}
		if news != (update{}) {
			if err := v.send(news); err != nil {
				return err
			}
		}
		select {
		case <-stirred:
		case <-v.r.Context().Done():
			return nil
		}
	}
}

func (v *visit) send(news update) error {
	data, err := json.Marshal(news)
	if err != nil {
		return err
	}
	fmt.Fprintf(v.w, "data: %s\n\n", data)
	return http.NewResponseController(v.w).Flush()
}

// catchUp returns what the page lacks, and notes that it has it.
func (v *visit) catchUp(has *shown) (news update, err error) {
	if err := v.read(); err != nil {
		return news, err
	}
	header, err := v.header()
	if err != nil {
		return news, err
	}
	html, err := drawn(func(w io.Writer) error { return v.templates.ExecuteTemplate(w, "header", header) })
	if err != nil {
		return news, err
	}
	if html != has.header {
		news.Header, has.header = html, html
	}
	news.Outline, err = v.catchUpOutline(has)
	return news, err
}

func (v *visit) catchUpOutline(has *shown) (*outlineUpdate, error) {
	now := v.outlineStamp()
	if now == has.outline && has.rows != nil {
		return nil, nil
	}
	headings := v.snapshot.Headings()
	stamps := make(map[review.ID]stamp, len(headings))
	for _, heading := range headings {
		stamps[heading.ID()] = headingStamp(heading)
	}
	if now == has.outline { // The page came with these rows.
		has.rows = stamps
		return nil, nil
	}
	news := &outlineUpdate{Stamp: now, Order: idsOf(headings), Walk: idsOf(v.snapshot.Walk()), Rows: map[review.ID]template.HTML{}}
	for _, heading := range headings {
		if id := heading.ID(); stamps[id] != has.rows[id] {
			row, err := drawn(func(w io.Writer) error { return v.drawRow(w, heading) })
			if err != nil {
				return nil, err
			}
			news.Rows[id] = row
		}
	}
	has.outline, has.rows = now, stamps
	return news, nil
}
