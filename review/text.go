package review

import (
	"strings"
	"unicode/utf8"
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
