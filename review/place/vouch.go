package place

import "slices"

// excerptVouches reports whether an excerpt is ground enough for a match. It
// cannot say what twins the rest of the file had, so all of its wording must be
// left, and the part that agrees must say enough that no other part of the file does.
func (c *comparison) excerptVouches(i, at int) bool {
	run, all := c.agreement(i, at), span{1, len(c.was) - 2}
	landmarks := c.landmarks(all)
	saysMuch := func(n int) bool { return c.distinct[n].weight() > idiom }
	isRepeated := func(n int) bool { return c.distinct[n].now > 1 && c.distinct[n].weight() > 0 }
	switch {
	case c.repeated || landmarks == 0 || c.survival() < 1 || c.wasCopied(run) || c.mayBeACopy(i, at):
		return false
	case at != i+c.skipped && c.hasEditedTwin(i, at):
		return false
	case at != i+c.skipped && !slices.ContainsFunc(c.was, saysMuch) && slices.ContainsFunc(c.now, saysMuch):
		return false // Idioms that stand once now may have stood twice.
	case landmarks == 1 && slices.ContainsFunc(c.was, isRepeated):
		return false
	case run == all && (landmarks > 1 || at == i+c.skipped):
		return true
	}
	return c.weight(run) >= telling
}

// mayBeACopy reports whether the paragraph of a match opens, above what the
// excerpt shows, with a line that stands in another paragraph too, which
// could hold was[i] as well. The excerpt cannot say which was there first.
func (c *comparison) mayBeACopy(i, at int) bool {
	isSought := func(n int) bool {
		return n == c.was[i] || c.isEditOf(i, n, veryAlike)
	}
	own := c.paragraph(c.now, at)
	for j, top := own.first, at-i+c.agreement(i, at).first; j < top; j++ {
		line := c.distinct[c.now[j]]
		if line.now < 2 || line.weight() <= idiom {
			continue
		}
		twin := line.at
		if own.has(twin) {
			twin = slices.Index(c.now, c.now[j])
		}
		below := c.now[twin:min(c.paragraph(c.now, twin).last+2, len(c.now))]
		if !own.has(twin) && slices.ContainsFunc(below, isSought) {
			return true
		}
	}
	return false
}

// hasEditedTwin reports whether another part of the file has the excerpt's
// wording with edits, line for line. The match may then be a copy that was made before those.
func (c *comparison) hasEditedTwin(i, at int) bool {
	var wordy []int
	for k, n := range c.was {
		if c.distinct[n].weight() > idiom {
			wordy = append(wordy, k)
		}
	}
	if len(wordy) == 0 {
		return false
	}
	for shift := 1 - wordy[0]; shift+wordy[len(wordy)-1] < len(c.now); shift++ {
		differs := func(k int) bool {
			return c.distinct[c.now[k+shift]].was > 0 || c.likeness(k, k+shift) < veryAlike
		}
		if shift != at-i && !slices.ContainsFunc(wordy, differs) {
			return true
		}
	}
	return false
}
