package ui

// Draw returns the rows of a plain list that are in sight, with a bar beside the cursor's.
func (c *Cursor) Draw(count, width, height int, row func(i, width int) string) (lines []string) {
	first, end := c.Window(count, height)
	for i := first; i < end; i++ {
		gutter := "  "
		if i == c.Row {
			gutter = Cyan.With(Bold).Text("▌ ")
		}
		lines = append(lines, Fit(gutter+row(i, width-Width(gutter)), width))
	}
	return lines
}

// Note draws a sentence or two, wrapped, in place of what a view has none of.
func Note(style Style, text string, width, height int) (lines []string) {
	for _, line := range Wrap(style, text, width-3) {
		if len(lines) < height {
			lines = append(lines, Fit("  "+line, width))
		}
	}
	return lines
}

// Below returns the input for what is drawn under some lines. A click on those lines is nothing to it.
func (i Input) Below(lines int) Input {
	switch {
	case i.Click == nil:
		return i
	case i.Click.Y < lines:
		return Input{}
	}
	return Input{Click: &Point{X: i.Click.X, Y: i.Click.Y - lines}}
}
