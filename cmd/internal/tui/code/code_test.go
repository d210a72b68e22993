package code_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"git-ws/cmd/internal/tui/code"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/view"
)

func TestAnExcerptReadsWithoutColour(t *testing.T) {
	rows, layout := code.Excerpt(review.Place{Path: "a.go", Line: 10, Excerpt: review.Excerpt{
		Kind: review.HunkExcerpt, Lines: []string{"@@ -9,2 +9,2 @@", " \tf(\x1b[2J)", "-n := 1", "+n := 2 // and much more"},
	}})
	var got []string
	for _, row := range rows {
		got = append(got, ansi.Strip(layout.Draw(row, 24)))
	}
	want := []string{`   9 │      f(\x1b[2J)`, "     │- n := 1", "> 10 │+ n := 2 // and m…"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALongLineScrollsAndFits(t *testing.T) {
	row := code.Row{CodeLine: view.CodeLine{New: 1, Text: "0123456789" + strings.Repeat("界", 1<<20)}}
	if got := ansi.Strip(code.Layout{Digits: 1, Scroll: 7}.Draw(row, 14)); got != "  1 │ …89界界…" {
		t.Errorf("got %q", got)
	}
}

func TestAnEditFarIntoALineIsInSight(t *testing.T) {
	start := strings.Repeat("word ", 60)
	rows, layout := code.Excerpt(review.Place{Path: "a.md", Line: 1, Excerpt: review.Excerpt{
		Kind: review.HunkExcerpt, Lines: []string{"@@ -1 +1 @@", "-" + start + "off", "+" + start + "on\r"},
	}})
	for i, want := range []string{"word off", "word on ‹CRLF›"} {
		if got := ansi.Strip(layout.Draw(rows[i], 60)); !strings.HasSuffix(got, want) {
			t.Errorf("got %q, want it to end in %q", got, want)
		}
	}
}

func encoded(t *testing.T, width, height int) (asPNG, asJPEG, asGIF []byte) {
	picture := image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{color.RGBA{R: 255, A: 255}})
	var files [3]bytes.Buffer
	for _, err := range []error{png.Encode(&files[0], picture), jpeg.Encode(&files[1], picture, nil), gif.Encode(&files[2], picture, nil)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	return files[0].Bytes(), files[1].Bytes(), files[2].Bytes()
}

func TestAPictureKeepsItsShape(t *testing.T) {
	asPNG, asJPEG, asGIF := encoded(t, 100, 50)
	for _, data := range [][]byte{asPNG, asJPEG, asGIF} {
		lines, err := code.Picture(data, 40, 5)
		if err != nil || len(lines) != 5 || ui.Width(lines[0]) != 20 || !strings.Contains(lines[0], "38;2;25") {
			t.Errorf("got %q, %v", lines, err)
		}
	}
}

func TestPicturesThatAreNotDrawn(t *testing.T) {
	asPNG, _, vast := encoded(t, 4, 4)
	binary.LittleEndian.PutUint32(vast[len("GIF89a"):], 60_000<<16|60_000)
	for want, data := range map[string][]byte{
		"60000×60000, too large to draw; Enter opens it": vast,
		"An SVG picture; Enter opens it":                 []byte(`<?xml version="1.0"?><svg/>`),
	} {
		if lines, err := code.Picture(data, 80, 5); err != nil || len(lines) != 1 || !strings.Contains(lines[0], want) {
			t.Errorf("got %q, %v; want %q", lines, err, want)
		}
	}
	if _, err := code.Picture(asPNG[:len(asPNG)/2], 80, 5); err == nil {
		t.Error("half a file was drawn")
	}
}
