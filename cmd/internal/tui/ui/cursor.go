package ui

import "git-ws/cmd/internal/keys"

// Cursor is a position in a list of rows, and the part of the list that is in sight.
type Cursor struct {
	Row int
	// top is the first row in sight, and height how many were when it was last drawn.
	top, height int
}

// Handle moves the cursor over count rows, and reports whether the input was a movement.
func (c *Cursor) Handle(input Input, count int) bool {
	switch by := input.Distance(max(c.height-2, 1), max(count, c.Row, 1)); {
	case input.Click != nil:
		c.Row = c.top + input.Click.Y
	case by == 0:
		return false
	case input.Action == keys.PageUp || input.Action == keys.PageDown:
		c.Shift(by)
	default:
		c.Row += by
	}
	c.Row = max(0, min(c.Row, count-1))
	return true
}

// Show jumps to a row, and puts it in the upper part of the view.
func (c *Cursor) Show(row int) { c.Row, c.top = row, row-max(c.height/3, 3) }

// Shift follows a row that has moved in the list, so that it holds still on screen.
func (c *Cursor) Shift(by int) { c.Row, c.top = c.Row+by, c.top+by }

// Window scrolls as little as it must to keep the cursor in sight, and returns the rows to draw.
func (c *Cursor) Window(count, height int) (first, end int) {
	margin := min(2, max(height-1, 0)/2)
	c.height, c.Row = height, max(0, min(c.Row, count-1))
	c.top = max(min(c.top, c.Row-margin), c.Row+margin-height+1)
	c.top = max(0, min(c.top, count-height))
	return c.top, min(count, c.top+height)
}

// MatchStep is 1 or -1 for the keys that go to the next or the previous match while
// a search is on, and else 0. They are n and N, which mean no and note at other times.
func (i Input) MatchStep() int {
	return map[keys.Action]int{keys.No: 1, keys.Note: -1}[i.Action]
}

// Distance is how many lines an input moves down, or up if it is negative, and 0 if it is no movement.
// A move to an end goes by the whole length.
func (i Input) Distance(page, length int) int {
	return map[keys.Action]int{keys.Up: -1, keys.Down: 1, keys.PageUp: -page, keys.PageDown: page, keys.Top: -length, keys.Bottom: length}[i.Action]
}

// Under returns the item of a list that a cursor is on, or the zero value if the list is empty.
func Under[Item any](c Cursor, list []Item) (item Item) {
	if len(list) > 0 {
		item = list[max(0, min(c.Row, len(list)-1))]
	}
	return item
}
