package outline

import (
	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
)

// move handles the keys that move the cursor, and the mouse.
func (v *View) move(state *ui.State, input ui.Input) (ui.Request, bool) {
	if input.Click != nil {
		return v.click(state, v.top+input.Click.Y), true
	}
	switch by := input.Distance(1, 1); input.Action {
	case keys.Up, keys.Down:
		return v.step(state, by, input.Stay), true
	case keys.PageUp, keys.PageDown:
		return v.turnPage(state, by), true
	case keys.Top:
		return v.goToLine(state, 0), true
	case keys.Bottom:
		return v.goToLine(state, v.length()-1), true
	case keys.Next:
		return v.walk(state, +1), true
	case keys.Previous:
		return v.walk(state, -1), true
	default:
		return nil, false
	}
}

// step moves by one line, and from either end of the open heading to the title of its neighbour.
func (v *View) step(state *ui.State, by int, stay bool) ui.Request {
	p := v.page
	if row, found := p.stop(p.row+by, by); found {
		v.goToRow(row)
	} else if at := p.at + by; !stay && at >= 0 && at < len(v.list.headings) {
		return v.goTo(state, at)
	}
	return nil
}

func (v *View) turnPage(state *ui.State, by int) ui.Request {
	p, last := v.page, v.length()-1
	if by > 0 && p.at == len(v.list.headings)-1 && last < v.top+v.height {
		return nextWorkspace(state)
	}
	distance := by * max(v.height-2, 1)
	target := max(0, min(v.cursor()+distance, last))
	if end := v.start() + len(p.rows) - 1; by > 0 && end >= v.top+v.height {
		target = min(target, end) // Leaving would fold what has not been read.
	}
	v.top += distance
	return v.goToLine(state, target)
}

// click puts the cursor on a line. On the cursor's own title or earlier entries it folds.
func (v *View) click(state *ui.State, line int) ui.Request {
	if line < 0 || line >= v.length() {
		return nil
	}
	if at, row := v.locate(line); at == v.page.at && (line == v.start() && v.page.row == 0 || v.page.rows[row].key.part == earlierPart) {
		v.page.row = row
		return v.fold(state)
	}
	return v.goToLine(state, line)
}

func (v *View) goToLine(state *ui.State, line int) ui.Request {
	at, row := v.locate(line)
	if at != v.page.at {
		return v.goTo(state, at)
	}
	row, _ = v.page.stop(row, -1)
	v.goToRow(row)
	return nil
}

func (v *View) goToRow(row int) {
	v.page.row, v.page.selection, v.page.lostEntry = row, nil, ""
	v.keepInSight()
}

// goTo puts the cursor on the title of a heading of the list, and opens it.
func (v *View) goTo(state *ui.State, at int) ui.Request {
	if p := v.page; p != nil && p.dropped && at > p.at {
		at--
	}
	v.leave()
	if v.page, v.allDone = nil, false; len(v.list.headings) == 0 {
		return nil
	}
	v.page = newPage(&v.list, min(at, len(v.list.headings)-1))
	v.layOut(state)
	v.reveal()
	return v.page.load(state)
}

// leave ends the open heading's loads, and takes it out of the list if it has been dropped.
func (v *View) leave() {
	p := v.page
	if p == nil {
		return
	}
	p.cancel()
	if v.last = p.at; p.dropped {
		v.list.forget(p.at)
	}
}

// reveal scrolls to show as much of the open heading as fits.
func (v *View) reveal() {
	v.top = max(v.top, v.start()+len(v.page.rows)+1-v.height)
	v.keepInSight()
}

// keepInSight scrolls as little as it must, and takes up any slack that holding still has left.
func (v *View) keepInSight() {
	margin := min(2, max(v.height-1, 0)/2)
	v.top = max(min(v.top, v.cursor()-margin), v.cursor()+margin-v.height+1)
	v.top = max(0, min(v.top, v.length()-v.height))
}

// fold opens or folds the earlier entries when the cursor is on their line, and otherwise the heading.
func (v *View) fold(state *ui.State) ui.Request {
	p := v.page
	p.selection = nil
	if p.current().key.part == earlierPart {
		p.earlier = !p.earlier
	} else {
		p.open, p.folded, p.row = !p.open, p.open, 0
	}
	v.layOut(state)
	v.reveal()
	return p.load(state)
}
