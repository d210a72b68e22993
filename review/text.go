package review

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxTextSize is the limit on one text from a user, in bytes.
const MaxTextSize = 1 << 20

// ErrTextTooLarge refuses a text that is over [MaxTextSize].
var ErrTextTooLarge error = &Refusal{Reason: BadInput, Message: "The text is over the limit of 1 MiB. Put it in a file, and point at that."}

// splitText checks a user's text, and splits it into a title and a body.
func splitText(text string) (title string, body []Line, err error) {
	if len(text) > MaxTextSize {
		return "", nil, ErrTextTooLarge
	}
	if err := checkEncoding("The text", text); err != nil {
		return "", nil, err
	}
	lines := strings.Split(text, "\n")
	if strings.TrimSpace(lines[0]) == "" {
		return "", nil, refuse(BadInput, "The first line is empty. It becomes the heading, so start with a few words.")
	}
	for _, line := range lines[1:] {
		body = append(body, Line{Text: line})
	}
	return lines[0], body, nil
}

// checkEncoding keeps the file UTF-8: one stray byte would make an editor misread all of it.
func checkEncoding(what, text string) error {
	if utf8.ValidString(text) {
		return nil
	}
	number := 0
	for line := range strings.Lines(text) {
		number++
		if !utf8.ValidString(line) {
			break
		}
	}
	return refuse(BadInput, "%s is not UTF-8, from line %d. Save it as UTF-8.", what, number)
}

// Count gives a number with its noun, as in "1 fact" and "2 facts".
func Count(number int, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", number, noun)
}

// Shorten cuts text to at most so many characters, visibly.
func Shorten(text string, characters int) string {
	count, cut := 0, 0
	for offset := range text {
		count++
		if count == characters {
			cut = offset
		} else if count > characters {
			return text[:cut] + "…"
		}
	}
	return text
}

// PlainText is a user's text without what editors vary: the byte-order mark and its encoding, the kind of line end, and the last one.
func PlainText(saved string) string { return strings.TrimSuffix(plainLines(saved), "\n") }

// plainLines is [PlainText] with the last line end. A text that is plain already is not copied, since it may be a large file.
func plainLines(saved string) string {
	return strings.ReplaceAll(strings.ReplaceAll(decoded(saved), "\r\n", "\n"), "\r", "\n")
}

// decoded takes off a byte-order mark, and reads the text as UTF-16 if the mark says so.
func decoded(saved string) string {
	if utf8.ValidString(saved) {
		return strings.TrimPrefix(saved, "\ufeff")
	}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), saved)
	if err != nil {
		return saved // to be refused as not UTF-8
	}
	return text
}
