package code

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/gif"  // Registers its format.
	_ "image/jpeg" // Registers its format.
	_ "image/png"  // Registers its format.
	"strings"

	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp" // Registers its format.

	"git-ws/cmd/internal/tui/ui"
)

// These bound what a small file can unpack to. A 4K screenshot is within them.
const maxPixels, maxSide = 9_000_000, 16_384

// Picture draws a PNG, JPEG, GIF or WebP in at most width by height cells, two
// pixels to a cell. An SVG, or a picture too large to decode, gets one line
// that says so. It can be slow, so call it in a command and keep the result.
func Picture(data []byte, width, height int) ([]string, error) {
	if width < 1 || height < 1 {
		return nil, nil
	}
	note := func(what string) []string {
		return []string{ui.Fit(ui.Dim.Text(what+"; Enter opens it"), width)}
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat) && bytes.Contains(data, []byte("<svg")):
		return note("An SVG picture"), nil
	case err != nil:
		return nil, fmt.Errorf("the picture cannot be read: %w", err)
	case max(config.Width, config.Height) > maxSide || config.Width*config.Height > maxPixels:
		return note(fmt.Sprintf("A picture of %d×%d, too large to draw", config.Width, config.Height)), nil
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the picture cannot be read: %w", err)
	}
	return halfBlocks(shrink(picture, width, 2*height)), nil
}

// shrink fits a picture into a size, and keeps its shape.
func shrink(picture image.Image, width, height int) *image.NRGBA {
	size := picture.Bounds().Size()
	if size.X > width {
		size = image.Pt(width, max(size.Y*width/size.X, 1))
	}
	if size.Y > height {
		size = image.Pt(max(size.X*height/size.Y, 1), height)
	}
	small := image.NewNRGBA(image.Rectangle{Max: size})
	draw.BiLinear.Scale(small, small.Bounds(), picture, picture.Bounds(), draw.Src, nil)
	return small
}

func halfBlocks(picture *image.NRGBA) []string {
	var lines []string
	for y := 0; y < picture.Rect.Dy(); y += 2 {
		var line strings.Builder
		for x := range picture.Rect.Dx() {
			line.WriteString(cell(picture.NRGBAAt(x, y), picture.NRGBAAt(x, y+1)))
		}
		lines = append(lines, line.String())
	}
	return lines
}

// cell draws two pixels. The terminal's background shows through a transparent one.
func cell(upper, lower color.NRGBA) string {
	const foreground, background, opaque = 38, 48, 128
	ink := func(layer int, c color.NRGBA) ui.Style {
		return ui.Style(fmt.Sprintf("%d;2;%d;%d;%d", layer, c.R, c.G, c.B))
	}
	switch {
	case upper.A < opaque && lower.A < opaque:
		return " "
	case upper.A < opaque:
		return ink(foreground, lower).Text("▄")
	case lower.A < opaque:
		return ink(foreground, upper).Text("▀")
	}
	return ink(foreground, upper).With(ink(background, lower)).Text("▀")
}
