package manual

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"git-ws/docs"
)

// TestQuestionsAsPeopleAskThem allows some misses, so that an edit of the manual does not fail it.
func TestQuestionsAsPeopleAskThem(t *testing.T) {
	for _, set := range []string{"tuned", "untuned"} {
		t.Run(set, func(t *testing.T) {
			lines, err := os.ReadFile("testdata/" + set + ".txt")
			if err != nil {
				t.Fatal(err)
			}
			asked, answered := 0, 0
			for line := range strings.SplitSeq(string(lines), "\n") {
				question, pattern, isQuestion := strings.Cut(line, " => ")
				if !isQuestion {
					continue
				}
				found, err := Manual{}.Search(question)
				if err != nil {
					t.Fatal(err)
				}
				var links, passages []string
				for _, section := range found[:min(len(found), 3)] {
					links, passages = append(links, section.Link), append(passages, section.Passages...)
				}
				if asked++; regexp.MustCompile(pattern).MatchString(strings.Join(passages, "\n")) {
					answered++
				} else {
					t.Logf("missed %q: %s", question, links)
				}
			}
			t.Logf("%d of %d are answered", answered, asked)
			if asked == 0 || answered*10 < asked*6 {
				t.Error("that is under 60%")
			}
		})
	}
}

func TestEveryLinkOfTheManualCanBeRead(t *testing.T) {
	x, err := theIndex()
	if err != nil {
		t.Fatal(err)
	}
	known := map[string]bool{}
	for _, section := range x.sections {
		known[section.link()] = true
	}
	for _, section := range x.sections {
		if section.anchor != "" {
			continue
		}
		source, err := fs.ReadFile(docs.Pages, section.page)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(`\]\(([a-z./-]+\.md)(#[^)]+)?\)`).FindAllStringSubmatch(string(source), -1) {
			if link := path.Join(path.Dir(section.page), match[1]) + match[2]; !known[link] && fs.ValidPath(link) {
				t.Errorf("%s links to %s, which is not there", section.page, link)
			}
		}
	}
}

func FuzzSearch(f *testing.F) {
	f.Add("# Page\n\nSome `text`.\n\n## Part\n\n| a | b |\n|---|---|\n| keys | |\n\n##\n\n- item\n\n## Part\n", "key's items \xff")
	f.Fuzz(func(t *testing.T, page, words string) {
		for _, found := range newIndex(sectionsOf("page.md", []byte(page))).search(words) {
			if len(found.Passages) == 0 || !(found.Share > 0 && found.Share <= 1) {
				t.Errorf("found %+v", found)
			}
		}
	})
}
