package place

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"git-ws/gitstore/gittest"
	"git-ws/review"
)

func excerptOf(lines []string, at span) original {
	place := review.Place{Line: at.first, EndLine: at.last, Excerpt: sourceExcerpt("f", lines, at)}
	place.Repeated = remembered(place).isRepeatedIn(lines, at)
	return remembered(place)
}

func TestTrialLocateIsNeverConfidentlyWrong(t *testing.T) {
	// These edit a blank line, copy a function and then edit the original, or leave an excerpt of idioms alone.
	seeds := []uint64{635, 1103, 1343, 1552, 2181, 2378, 3454, 5315, 7007, 7937, 8369, 9551}
	for seed := range uint64(gittest.Size(300, 2000)) {
		seeds = append(seeds, seed)
	}
	for _, source := range []struct {
		name     string
		known    func(lines []string, at span) original
		minFound float64
	}{
		{"whole file", func(lines []string, _ span) original { return wholeFile(lines) }, 0.90},
		{"excerpt", excerptOf, 0.65},
	} {
		t.Run(source.name, func(t *testing.T) {
			var intact, found, pointed int
			for _, seed := range seeds {
				code := newProgram(seed)
				before := code.lines()
				for range 1 + seed%6 {
					code.edit()
				}
				after := code.lines()
				was, now := texts(before), texts(after)
				for i, line := range before {
					at := span{i + 1, i + 1}
					truth := slices.Index(after, line) + 1
					status, got := compare(source.known(was, at), now).locate(at)
					sure := status == review.Same || status == review.Moved
					if sure && (!line.isNowAt(after, got) || (status == review.Same) != (got == at.first)) {
						t.Errorf("seed %d: line %d %q is %s at %d, but the truth is %d", seed, at.first, line.text, status, got, truth)
					}
					if truth > 0 {
						intact++
						if sure {
							found++
						}
						if status != review.Gone && got == truth {
							pointed++
						}
					}
				}
			}
			t.Logf("of %d intact lines, %d were found for sure and %d were pointed at", intact, found, pointed)
			if float64(found) < source.minFound*float64(intact) {
				t.Errorf("found %d of %d intact lines, want %.0f%%", found, intact, 100*source.minFound)
			}
		})
	}
}

func TestLocate(t *testing.T) {
	const long = "total := price * quantity + shipping"
	for _, test := range []struct {
		name, was, now string
		at             span
		want           string
	}{
		{"an edit below", "a|b|c|d", "a|b|c|e|f", span{2, 2}, "same 2"},
		{"lines above", "a|b|c", "x|y|a|b|c", span{2, 2}, "moved 4"},
		{"lines right around it", "a|b|c", "a|x|b|y|c", span{2, 2}, "moved 3"},
		{"edited", "a|limit = 5|c", "x|a|y|limit = 6|c", span{2, 2}, "changed 4"},
		{"indented", "a|b|c", "a|if x {|  b|}|c", span{2, 2}, "changed 3"},
		{"replaced", "a|b|c", "x|a|y|c", span{2, 2}, "changed 3"},
		{"deleted", "a|b|c", "a|c", span{2, 2}, "gone 2"},
		{"the file emptied", "a|b|c", "", span{2, 2}, "gone 2"},
		{"a twin deleted", "a|}|b|}|c", "a|}|c", span{4, 4}, "gone 4"},
		{"a twin edited", "a|return err|b|return err|c", "a|return err|b|return nil|c", span{4, 4}, "changed 4"},
		{"copied, then edited", "a|" + long + "|b|c", "a|" + long + "+1|b|c|" + long, span{2, 2}, "changed 2"},
		{"under an edited line", "a|open(name)|return err|b|return err", "a|open(name, 0)|return err|log|b|return err", span{3, 3}, "same 3"},
		{"a copied line under its name", "f|x|y|" + long + "|z", "f|w|y|" + long + "|z||g|" + long, span{3, 3}, "same 3"},
		{"a copy follows its function", "f {|\tx|  |\tcall()|}", "f {|\tx|  |\tcall()|}|  |g {|\ty|  |\tcall()|}", span{4, 4}, "same 4"},
		{"a copy follows its block", "f {|\ta {|\t\tx|  |\t\tcall()|\t}|}", "f {|\ta {|\t\tx|  |\t\tcall()|\t}|  |\tb {|\t\ty|  |\t\tcall()|\t}|}", span{5, 5}, "same 5"},
		{"the end of a block that was rewritten", "f {|\ta|\treturn|}|g {|\treturn|}", "f {|\tx|\ty|\treturn|}|g {|\treturn|}", span{3, 3}, "moved 4"},
		{"alone in its block", "f {|\ta|\twaitForEveryone(group)|\tb|}|g {|\twaitForEveryone(group)|}", "f {|\tx|\ty|\twaitForEveryone(group)|\tz|}|g {|\twaitForEveryone(group)|}", span{3, 3}, "moved 4"},
		{"under a line that gained words", "measure(to Output) {|\trun()|}|g {|\trun()|}", "top| |measure(limit int, more bool, to Output) {|\trun()|}|g {|\trun()|}", span{2, 2}, "moved 4"},
		{"a range moved", "a|b|c|d", "x|a|b|c|d", span{2, 3}, "moved 3"},
		{"a range that grew", "a|b|c|d", "x|a|b|y|c|d", span{2, 3}, "changed 3"},
		{"a range that lost its head", "a|b|c|d", "c|d", span{2, 3}, "changed 1"},
	} {
		split := func(text string) []string { return strings.FieldsFunc(text, func(r rune) bool { return r == '|' }) }
		was, now := split(test.was), split(test.now)
		for _, known := range []original{wholeFile(was), excerptOf(was, test.at)} {
			status, line := compare(known, now).locate(test.at)
			if got := fmt.Sprint(status, " ", line); got != test.want && (known.whole || got != "changed "+strings.Fields(test.want)[1]) {
				t.Errorf("%s (whole file: %t): got %s, want %s", test.name, known.whole, got, test.want)
			}
		}
	}
}

func TestALineIsNotTakenForItsCopyInAnotherBlock(t *testing.T) {
	function := func(name, setup string) string {
		return "func " + name + "() {\n\t" + setup + "\n\n\terr := instance.Render(w)\n}\n\n"
	}
	was := function("glob", "open") + function("last", "quit")
	now := function("glob", "skip") + function("added", "load") + function("last", "quit")
	if status, line := compare(wholeFile(splitText(was)), splitText(now)).locate(span{4, 4}); status != review.Changed && line != 4 {
		t.Errorf("the line is %s at %d", status, line)
	}
}
