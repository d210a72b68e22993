// Package manual finds and reads the parts of the manual, which is built into git-ws--serve.
package manual

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"git-ws/cmd/internal/service"
	"git-ws/docs"
)

// Manual implements [service.Manual].
type Manual struct{}

// index has each section twice: as a whole, and as its passages.
type index struct {
	sections         []section
	wholes, passages corpus
	// firstPassage is the number of each section's first.
	firstPassage []int
}

var theIndex = sync.OnceValues(func() (*index, error) {
	sections, err := readSections(docs.Pages)
	return newIndex(sections), err
})

func newIndex(sections []section) *index {
	const titleWeight = 3
	x, stemmer := &index{sections: sections}, stemmer{}
	for _, section := range sections {
		title := stemmer.stems(section.fullTitle())
		whole := slices.Repeat(title, titleWeight)
		x.firstPassage = append(x.firstPassage, len(x.passages.bags))
		for _, passage := range section.passages {
			stems := stemmer.stems(passage)
			x.passages.add(slices.Concat(title, stems))
			whole = append(whole, stems...)
		}
		x.wholes.add(whole)
	}
	return x
}

// Search implements [service.Manual].
func (Manual) Search(words string) ([]service.Found, error) {
	x, err := theIndex()
	if err != nil {
		return nil, err
	}
	return x.search(words), nil
}

type scored struct {
	number int
	score  float64
}

// best keeps the highest scores, but none that is under half of the first.
func best(all []scored, most int) []scored {
	slices.SortStableFunc(all, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	kept := 0
	for kept < min(most, len(all)) && all[kept].score > 0 && all[kept].score >= all[0].score/2 {
		kept++
	}
	return all[:kept]
}

func (x *index) search(words string) []service.Found {
	const mostTerms, mostSections = 64, 5
	terms := termsOf(words)
	terms = terms[:min(len(terms), mostTerms)]
	var sections []scored
	for i, section := range x.sections {
		if passages := x.bestPassages(i, terms); len(passages) > 0 {
			// A section that has all of the words beats one that repeats a few.
			weight := pageWeight(section.page) * (1 + x.wholes.share(i, terms))
			sections = append(sections, scored{i, weight * (x.wholes.score(i, terms) + passages[0].score)})
		}
	}
	all := []service.Found{}
	for _, hit := range best(sections, mostSections) {
		section := x.sections[hit.number]
		found := service.Found{Link: section.link(), Title: section.fullTitle(), Share: x.wholes.share(hit.number, terms)}
		for _, passage := range x.bestPassages(hit.number, terms) {
			found.Passages = append(found.Passages, section.passages[passage.number])
		}
		all = append(all, found)
	}
	return all
}

func (x *index) bestPassages(section int, terms []term) []scored {
	const mostPassages = 2
	var passages []scored
	for i := range x.sections[section].passages {
		passages = append(passages, scored{i, x.passages.score(x.firstPassage[section]+i, terms)})
	}
	return best(passages, mostPassages)
}

// pageWeight holds back the pages on how git-ws is built, which name everything that it does.
func pageWeight(page string) float64 {
	switch page {
	case "api.md", "architecture.md", "format.md", "reliability.md", "speed.md", "tools.md":
		return 0.7
	}
	return 1
}

// Read implements [service.Manual]. A section comes with those under it.
func (Manual) Read(link string) (string, error) {
	page, anchor, _ := strings.Cut(link, "#")
	source, err := fs.ReadFile(docs.Pages, page)
	if err != nil {
		return "", fmt.Errorf("the manual has no page %q", page)
	}
	sections := sectionsOf(page, source)
	at := slices.IndexFunc(sections, func(s section) bool { return s.anchor == anchor })
	if at < 0 {
		return "", fmt.Errorf("%s has no section %q", page, anchor)
	}
	for _, next := range sections[at+1:] {
		if next.level <= sections[at].level {
			return string(source[sections[at].start:next.start]), nil
		}
	}
	return string(source[sections[at].start:]), nil
}
