package place

import "slices"

// maxPairs bounds the work of one alignment: the product of its two lengths.
const maxPairs = 1 << 18

// The scores of an alignment.
const (
	// A pair of equal lines gains from leastGain to mostGain, by how much they say. A landmark gains more.
	leastGain, mostGain, landmarkGain, anchorGain = 10, 30, 50, 1000
	// A pair that is parted from the pair above it pays a toll. Code is added and removed by paragraphs, the
	// outermost most often, and a line that stands often, such as "return err", stays with the one above it.
	outerToll, rareToll, commonToll = 5, 15, 22
	// clearLead is how much better than any other an alignment must be to be believed.
	clearLead = 5
)

// pairing is what an alignment makes of one line.
type pairing struct {
	// with is the line of the other version that it is, or is an edit of, or 0.
	with int
	// sure says that every alignment without this pair scores clearly worse.
	sure bool
}

// direction aligns one version with the other, and keeps the result by line.
type direction struct {
	from, to []int
	// at says where an anchor stands in to.
	at       func(distinctLine) int
	pairings map[int]pairing
}

// paired aligns the lines between the two anchors around from[i] with those
// that follow the upper anchor, and precede the lower one, in the other version.
func (c *comparison) paired(d direction, i int) pairing {
	if c.isAnchor(d.from[i]) {
		return pairing{d.at(c.distinct[d.from[i]]), true}
	}
	if p, ok := d.pairings[i]; ok {
		return p
	}
	most := len(c.was) + reach // An excerpt has few anchors, so a walk through its file could be long.
	if c.whole {
		most += len(c.now)
	}
	own := lineNumbers(span{next(d.from, i, -1, most, c.isAnchor), next(d.from, i, +1, most, c.isAnchor)})
	var other []int
	for _, side := range []struct{ line, step int }{{own[0], +1}, {own[len(own)-1], -1}} {
		if anchor := d.from[side.line]; c.whole || anchor >= marks && c.isAnchor(anchor) {
			start := d.at(c.distinct[anchor])
			end := next(d.to, start, side.step, most, c.isAnchor)
			if more := lineNumbers(span{min(start, end), max(start, end)}); !slices.Equal(more, other) {
				other = append(other, more...)
			}
		}
	}
	pairings := make([]pairing, len(own))
	if len(own)*len(other) <= maxPairs {
		pairings = align(c.candidates(d.from, own), c.candidates(d.to, other))
	}
	for k, line := range own {
		d.pairings[line] = pairings[k]
	}
	return d.pairings[i]
}

// candidate is a line with all that an alignment asks of it.
type candidate struct {
	line, text, indent int
	pairs              []uint16
	gain, toll         int32
	// editable says that one version has its text more often than the other.
	// afterBreak says that a paragraph, a block or the file has just ended.
	editable, afterBreak bool
}

func (c *comparison) candidates(version, lines []int) []candidate {
	all := make([]candidate, len(lines))
	for k, i := range lines {
		line, above := c.distinct[version[i]], c.distinct[version[max(i-1, 0)]]
		one := candidate{
			line: i, text: version[i], gain: int32(leastGain + (mostGain-leastGain)*min(line.weight(), telling)/telling), toll: commonToll,
			editable: line.was != line.now && version[i] >= marks, indent: line.indent(),
			afterBreak: version[i] < marks || c.isBlank(version[i-1]) || above.weight() == 0 && above.indent() > line.indent(),
		}
		switch {
		case c.isAnchor(one.text):
			one.gain = anchorGain
		case line.isLandmark():
			one.gain += landmarkGain - mostGain
		case one.editable:
			one.pairs = pairsOf(line.text)
		}
		if max(line.was, line.now) == 1 {
			one.toll = rareToll
		}
		all[k] = one
	}
	return all
}

// score says what it is worth to take one line for another. The gain is 0 if they are unlike.
func (a *candidate) score(b *candidate) (gain, toll int32) {
	if a.text == b.text {
		gain = a.gain
	} else if a.editable && b.editable {
		if likeness := overlap(a.pairs, b.pairs); likeness >= alike {
			gain = int32(float64(min(a.gain, b.gain)) * likeness * 0.8) // The best edit is worth less than no edit.
		}
	}
	switch {
	case !a.afterBreak || !b.afterBreak:
		return gain, max(a.toll, b.toll)
	case a.indent > 0:
		return gain, rareToll
	}
	return gain, outerToll
}

// align pairs two lists of lines in order, as a diff does. A diff pairs one "}" with another as readily as with itself,
// so this goes for the best score and not the most lines, and finds for each pair the best score without it.
func align(own, other []candidate) []pairing {
	const never = -1 << 30
	// A cell has the best scores up to a pair and from it on, both with the pair and with or without.
	type cell struct{ gain, toll, upTo, anyUpTo, from, anyFrom int32 }
	width := len(other) + 2
	cells := slices.Repeat([]cell{{upTo: never, from: never}}, (len(own)+2)*width)
	for y := range own {
		for x := range other {
			k := (y+1)*width + x + 1
			here, before := &cells[k], &cells[k-width-1]
			if here.gain, here.toll = own[y].score(&other[x]); here.gain > 0 {
				here.upTo = here.gain + max(before.upTo, before.anyUpTo-here.toll)
			}
			here.anyUpTo = max(here.upTo, cells[k-1].anyUpTo, cells[k-width].anyUpTo)
		}
	}
	pairings := make([]pairing, len(own))
	for y := range slices.Backward(own) {
		// The second best alignment leaves the line out, or pairs it with another.
		best, second, with := int32(never), int32(never), 0
		for x := len(other); x >= 0; x-- {
			k := (y+1)*width + x
			here, after := &cells[k], &cells[k+width+1]
			second = max(second, cells[k-width].anyUpTo+after.anyFrom)
			if here.gain > 0 {
				here.from = here.gain + max(after.from, after.anyFrom)
				score := here.upTo + here.from - here.gain
				if second = max(second, min(score, best)); score >= best {
					best, with = score, other[x-1].line
				}
			}
			here.anyFrom = max(here.from-here.toll, cells[k+1].anyFrom, cells[k+width].anyFrom)
		}
		if best >= second {
			pairings[y] = pairing{with, best-second >= clearLead}
		}
	}
	return pairings
}
