package cli

import (
	"fmt"
	"strings"

	"git-ws/cmd/internal/service"
)

const searchHint = "`git ws help --search WORDS` searches the manual."

func isManualLink(word string) bool {
	page, _, _ := strings.Cut(word, "#")
	return strings.HasSuffix(page, ".md")
}

func (a *app) searchManual(words string) error {
	found, err := a.services.Manual.Search(words)
	switch {
	case err != nil:
		return err
	case a.json:
		return a.printJSON(field("sections", found))
	case len(found) == 0:
		return withHint(fmt.Errorf("nothing in the manual fits %q", words), "Try other words; `git ws help glossary.md` has the manual's own.")
	}
	p := a.printerAnywhere()
	for _, section := range found {
		printFound(p, section)
	}
	p.flow(0, plain.of(fmt.Sprintf("To read a section: git ws help '%s'", found[0].Link)))
	return nil
}

func printFound(p *printer, section service.Found) {
	const indent = "  "
	p.flow(len(indent), bold.of(section.Title), plain.of("  "), dim.of(section.Link))
	for _, passage := range section.Passages {
		for line := range strings.SplitSeq(passage, "\n") {
			p.flow(2*len(indent), plain.of(indent+line))
		}
	}
	p.line()
}

func (a *app) readManual(link string) error {
	markdown, err := a.services.Manual.Read(link)
	if err != nil {
		return withHint(err, searchHint)
	}
	if a.json {
		return a.printJSON(field("markdown", markdown))
	}
	fmt.Fprintln(a.out, strings.TrimSpace(markdown))
	return nil
}
