package service

// Manual is the pages under docs.
type Manual interface {
	// Search gives the sections that fit some words, the best first.
	Search(words string) ([]Found, error)
	// Read gives the Markdown of PAGE.md, or of PAGE.md#SECTION.
	Read(link string) (string, error)
}

// Found is a section of the manual.
type Found struct {
	Link  string `json:"link"`
	Title string `json:"title"`
	// Passages are its paragraphs, items or rows that fit best, in plain text, the best first.
	Passages []string `json:"passages"`
	// Share says how much of what was asked the section has, from 0 to 1. Rare words count for more.
	Share float64 `json:"-"`
}
