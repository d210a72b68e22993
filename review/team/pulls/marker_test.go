package pulls

import (
	"slices"
	"strings"
	"testing"

	"git-ws/review"
)

func TestAQuotedMarkerIsNone(t *testing.T) {
	marker := Marker{Heading: KeyOf("a"), Entry: KeyOf("b")}
	if got := Markers("> Fixed.\n> \n> " + marker.String() + "\n\nThanks"); got != nil {
		t.Errorf("got %v", got)
	}
	if got := WithoutMarkers(marker.Mark("Fixed.")); got != "Fixed." {
		t.Errorf("got %q", got)
	}
}

func FuzzMarker(f *testing.F) {
	other := Marker{Heading: KeyOf("x"), Entry: KeyOf("y")}.String()
	for _, text := range []string{"", "Fixed.", other, " " + other, "a\r\n" + other + "\r\nb", "<!-- git-ws", "\xff"} {
		f.Add(text, "k3v9x2mq")
	}
	f.Add("", "-->\n")
	f.Fuzz(func(t *testing.T, text, id string) {
		marker := Marker{Heading: KeyOf("top"), Entry: KeyOf(review.ID(id))}
		marked := marker.Mark(text)
		for _, stored := range []string{marked, strings.ReplaceAll(marked, "\n", "\r\n") + "\r\n"} {
			if got := Markers(stored); !slices.Equal(got, []Marker{marker}) {
				t.Errorf("%q has the markers %v", stored, got)
			}
		}
		if left := Markers(WithoutMarkers(marked)); left != nil {
			t.Errorf("%q keeps %v", marked, left)
		}
	})
}
