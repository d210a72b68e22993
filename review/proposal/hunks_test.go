package proposal

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

// Few distinct lines make the common ends overlap, and let a change slide.
func TestHunksRebuildTheTextAndKeepTheirContext(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	text := func(most int) (made string) {
		for range random.IntN(most) {
			made += []string{"a\n", "a\n", "b\n", "\n", "a"}[random.IntN(5)]
		}
		return made
	}
	for range 5000 {
		head, tail := text(10), text(10)
		was, now := head+text(4)+tail, head+text(4)+tail
		found, err := hunks([]byte(was), []byte(now))
		var rebuilt bytes.Buffer
		if err == nil {
			err = gitdiff.Apply(&rebuilt, strings.NewReader(was), &gitdiff.File{TextFragments: found})
		}
		if err != nil || rebuilt.String() != now {
			t.Fatalf("%q to %q gave %q, %v", was, now, &rebuilt, err)
		}
		lines := int64(len(slices.Collect(strings.Lines(was))))
		for _, hunk := range found {
			if hunk.LeadingContext < 3 && hunk.OldPosition > 1 || hunk.TrailingContext < 3 && hunk.OldPosition+hunk.OldLines <= lines && lines > 0 {
				t.Fatalf("%q to %q lacks context:\n%s", was, now, hunk)
			}
		}
	}
}
