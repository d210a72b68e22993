package review_test

import (
	"fmt"
	"strings"
	"testing"

	"git-ws/review"
)

// BenchmarkMergingManyDetails merges a heading to which each side has added links, tags and properties.
// Its time should grow as their number does.
func BenchmarkMergingManyDetails(b *testing.B) {
	for _, count := range []int{500, 2000} {
		side := func(name string) review.Fork {
			var tags, properties, links strings.Builder
			for i := range count {
				fmt.Fprintf(&tags, "%s%d:", name, i)
				fmt.Fprintf(&properties, ":%s%d: x\n", name, i)
				fmt.Fprintf(&links, "- what :: [[id:%s%d][A fact]]\n", name, i)
			}
			ws, err := review.Parse(fmt.Sprintf("#+WORKSPACE: t\n* One :%s\n:PROPERTIES:\n:ID: one\n%s:END:\n%s", &tags, &properties, &links), "")
			if err != nil {
				b.Fatal(err)
			}
			return review.Fork{Workspace: ws}
		}
		base, one, other := side("base"), side("one"), side("other")
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				review.Merge(base.Workspace, one, other)
			}
		})
	}
}
