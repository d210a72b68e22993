package web

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"io"
	"net/http"
	"sync"

	"git-ws/review"
	"git-ws/review/code"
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

// look has every page caught up with the working tree, which only an open diff watches.
func (v *visit) look() error {
	v.bell.ring()
	return v.reply(nil)
}

// partName is a part of the page that is drawn whole, and the template that draws it.
type partName string

// update is one server-sent event, with whatever has changed.
type update struct {
	Parts   map[partName]template.HTML `json:"parts,omitempty"`
	Output  *outputUpdate              `json:"output,omitempty"`
	Outline *outlineUpdate             `json:"outline,omitempty"`
	// Workspace is its name now, which a rename changes.
	Workspace string `json:"workspace,omitempty"`
	// Moved means that the files or the commits may have changed.
	Moved bool `json:"moved,omitempty"`
	// Trouble is why the workspace cannot be shown as it is now.
	Trouble string `json:"trouble,omitempty"`
}

type outlineUpdate struct {
	Stamp stamp       `json:"stamp"`
	Order []review.ID `json:"order"`
	// Rows has only the headings that are new or changed.
	Rows map[review.ID]template.HTML `json:"rows"`
}

// shown is what one page has been sent.
type shown struct {
	parts   map[partName]template.HTML
	output  outputTail
	outline stamp
	rows    map[review.ID]stamp
}

// events keeps a page up to date from the stamp that it has, for as long as it listens.
func (v *visit) events() error {
	v.w.Header().Set("Content-Type", "text/event-stream")
	has := shown{parts: map[partName]template.HTML{}, outline: stamp(v.param("stamp"))}
	var moves <-chan error
	if v.param("code") == "true" {
		watched, stop := v.watchCode()
		moves = watched
		defer stop()
	}
	var moved bool
	var watchErr error
	for {
		changed := v.bell.next()
		news, err := v.catchUp(&has)
		if news.Moved, err = moved, cmp.Or(err, watchErr); err != nil {
			news.Trouble = err.Error()
			delete(has.parts, "header") // So that there is news once the trouble is over.
		}
		if err != nil || moved || len(news.Parts) > 0 || news.Output != nil || news.Outline != nil {
			if err := v.send(news); err != nil && v.r.Context().Err() == nil { // Otherwise the page has gone.
				return err
			}
		}
		select {
		case <-changed:
			moved = false
		case watchErr = <-moves:
			moved = true
		case <-v.r.Context().Done():
			return nil
		}
	}
}

var errPartlyWatched = errors.New("the working tree has too many directories to watch, so the diff may miss an edit until the next commit")

// watchCode sends once the watch has begun, and whenever the change may have moved, with what keeps it from seeing every move.
func (v *visit) watchCode() (_ <-chan error, stop func()) {
	moves := make(chan error, 1)
	watch, err := code.NewWatch(v.Repo)
	if err != nil {
		moves <- err
		return moves, func() {}
	}
	stopped := make(chan struct{})
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for partial, err := watch.Start(); ; partial, err = watch.Next() {
			trouble := err
			if partial && err == nil {
				trouble = errPartlyWatched
			}
			select {
			case moves <- trouble:
			case <-stopped:
				return
			}
			if err != nil {
				return
			}
		}
	})
	return moves, func() {
		close(stopped)
		if err := watch.Close(); err != nil {
			fmt.Fprintln(v.Log, err)
		}
		watcher.Wait()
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
	news.Workspace = string(v.ws.Name())
	data := map[partName]any{"header": header, "requests": permissionCards(header.Status), "groupings": v.groupings()}
	if v.param("writers") == "true" {
		if data["writers"], err = v.writerCards(); err != nil {
			return news, err
		}
	}
	if news.Parts, err = v.catchUpParts(has, data); err != nil {
		return news, err
	}
	if _, isOpen := data["writers"]; isOpen {
		if news.Output, err = v.catchUpOutput(&has.output); err != nil {
			return news, err
		}
	}
	news.Outline, err = v.catchUpOutline(has)
	return news, err
}

func (v *visit) catchUpParts(has *shown, data map[partName]any) (map[partName]template.HTML, error) {
	changed := map[partName]template.HTML{}
	for name, data := range data {
		html, err := v.part(string(name), data)
		if err != nil {
			return changed, err
		}
		if old, sent := has.parts[name]; !sent || html != old {
			changed[name], has.parts[name] = html, html
		}
	}
	return changed, nil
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
	news := &outlineUpdate{Stamp: now, Order: review.IDsOf(headings), Rows: map[review.ID]template.HTML{}}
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
