package manual

import "math"

// bag counts the stems of a text.
type bag struct {
	counts map[string]int
	size   int
}

// corpus ranks texts by BM25.
type corpus struct {
	bags []bag
	// having counts the texts that have a stem, and size the stems of all.
	having map[string]int
	size   int
}

// add gives a text the next number.
func (c *corpus) add(stems []string) {
	if c.having == nil {
		c.having = map[string]int{}
	}
	counts := map[string]int{}
	for _, stem := range stems {
		if counts[stem]++; counts[stem] == 1 {
			c.having[stem]++
		}
	}
	c.bags, c.size = append(c.bags, bag{counts, len(stems)}), c.size+len(stems)
}

func (c *corpus) rarity(stem string) float64 {
	having := float64(c.having[stem])
	return math.Log(1 + (float64(len(c.bags))-having+0.5)/(having+0.5))
}

// score counts each term once, by the best of its words.
func (c *corpus) score(text int, terms []term) (score float64) {
	const saturation, lengthWeight, synonymWeight = 1.2, 0.6, 0.8
	bag := c.bags[text]
	of := func(stem string) float64 {
		count := float64(bag.counts[stem])
		if count == 0 {
			return 0
		}
		length := float64(bag.size*len(c.bags)) / float64(c.size)
		return c.rarity(stem) * count * (saturation + 1) / (count + saturation*(1-lengthWeight+lengthWeight*length))
	}
	for _, term := range terms {
		best := of(term.stem)
		for _, synonym := range term.synonyms {
			best = max(best, synonymWeight*of(synonym))
		}
		score += best
	}
	return score
}

// share is the part of the terms that a text has, each by its rarity.
func (c *corpus) share(text int, terms []term) float64 {
	var has, all float64
	for i, term := range terms {
		rarity := c.rarity(term.stem)
		if all += rarity; c.score(text, terms[i:i+1]) > 0 {
			has += rarity
		}
	}
	return has / all
}
