package tuitest

import (
	"fmt"
	"html"
	"image/color"
	"strings"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

// Palette is a terminal's theme, as CSS colours.
type Palette struct {
	Foreground, Background string
	// Colors are the 8 plain colours, which stand for the bright ones too.
	Colors [8]string
}

// The themes.
var (
	Dark  = Palette{"#d5d9e0", "#1a1d23", [8]string{"#3b4048", "#ee7079", "#93c776", "#e6bf6e", "#68aaf0", "#c887e0", "#5cbfc9", "#d5d9e0"}}
	Light = Palette{"#24282e", "#fcfcfa", [8]string{"#24282e", "#c62a35", "#22792f", "#946400", "#1a5fcc", "#8a44c9", "#13798a", "#c4c8ce"}}
)

func (p Palette) css(c color.Color, unset string) string {
	switch c := c.(type) {
	case nil:
		return unset
	case ansi.BasicColor:
		return p.Colors[int(c)%len(p.Colors)]
	default:
		r, g, b, _ := c.RGBA()
		return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
	}
}

// The picture's measures, in pixels. A monospaced letter is 0.6 of its size wide.
const (
	fontSize   = 15
	cellWidth  = 9
	cellHeight = 18
	baseline   = 14
	margin     = 14
)

// SVG draws the screen.
func (s Screen) SVG(palette Palette) string {
	var backgrounds, letters strings.Builder
	for y, row := range s {
		for _, run := range row.runs() {
			run.draw(&backgrounds, &letters, palette, margin+y*cellHeight)
		}
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d">
<rect width="100%%" height="100%%" rx="8" fill="%s"/>
<g shape-rendering="crispEdges">
%s</g>
<g font-family="'DejaVu Sans Mono', Menlo, Consolas, monospace" font-size="%d">
%s</g>
</svg>
`, len(s[0])*cellWidth+2*margin, len(s)*cellHeight+2*margin, palette.Background, &backgrounds, fontSize, &letters)
}

// run is neighbouring cells that are drawn as one.
type run struct {
	x, width int
	text     string
	style    uv.Style
}

// runs cuts a row into words, gaps, and single characters outside ASCII. Each is
// placed by itself, so that the grid holds in whatever font the reader has.
func (r Row) runs() []run {
	var runs []run
	for x, cell := range r {
		switch {
		case cell.Width == 0:
		case x > 0 && joins(r[x-1], cell):
			last := &runs[len(runs)-1]
			last.text, last.width = last.text+cell.Content, last.width+1
		default:
			runs = append(runs, run{x, cell.Width, cell.Content, cell.Style})
		}
	}
	return runs
}

func joins(left, right uv.Cell) bool {
	return len(left.Content) == 1 && len(right.Content) == 1 &&
		(left.Content == " ") == (right.Content == " ") && left.Style.Equal(&right.Style)
}

func (r run) draw(backgrounds, letters *strings.Builder, palette Palette, top int) {
	ink, paper := palette.css(r.style.Fg, palette.Foreground), palette.css(r.style.Bg, palette.Background)
	if r.style.Attrs&uv.AttrReverse != 0 {
		ink, paper = paper, ink
	}
	left, width := margin+r.x*cellWidth, r.width*cellWidth
	fill := func(color string, y, height int) {
		fmt.Fprintf(backgrounds, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`+"\n", left, top+y, width, height, color)
	}
	if paper != palette.Background {
		fill(paper, 0, cellHeight)
	}
	if r.style.Underline != uv.UnderlineNone {
		fill(ink, baseline+2, 1)
	}
	switch strings.TrimSpace(r.text) {
	case "":
	case "▀":
		fill(ink, 0, cellHeight/2)
	case "▄":
		fill(ink, cellHeight/2, cellHeight/2)
	default:
		fmt.Fprintf(letters, `<text x="%d" y="%d" textLength="%d" fill="%s"%s>%s</text>`+"\n",
			left, top+baseline, width, ink, r.attributes(), html.EscapeString(r.text))
	}
}

func (r run) attributes() string {
	var attributes strings.Builder
	for _, look := range []struct {
		flag uint8
		svg  string
	}{
		{uv.AttrBold, ` font-weight="bold"`},
		{uv.AttrFaint, ` opacity=".6"`},
		{uv.AttrItalic, ` font-style="italic"`},
		{uv.AttrStrikethrough, ` text-decoration="line-through"`},
	} {
		if r.style.Attrs&look.flag != 0 {
			attributes.WriteString(look.svg)
		}
	}
	return attributes.String()
}
