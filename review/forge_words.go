package review

import (
	"regexp"
	"strings"
	"sync"
	"time"
	"unicode/utf8"
)

// This file keeps a comment's words in a heading, and tells whether they have been changed since.

// longestForgeTitle is the most of a comment's first line that makes a title. Markdown has a paragraph on one line.
const longestForgeTitle = 200

// words splits a comment into a title and lines. Unlike a user's text it cannot be refused, so it is mended.
func (c ForgeComment) words() (title string, lines []Line) {
	text := strings.ToValidUTF8(c.Text[:min(len(c.Text), MaxTextSize)], "\ufffd")
	texts := strings.Split(strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")), "\n")
	switch first := strings.TrimSpace(texts[0]); {
	case first == "":
		return "(no words)", nil
	case strings.HasPrefix(first, "```") || strings.HasPrefix(first, "~~~"):
		if title = "Code"; strings.TrimLeft(first, "`~ ") == "suggestion" {
			title = "Suggests a change"
		}
	case utf8.RuneCountInString(first) > longestForgeTitle:
		if sentence, rest, found := cutSentence(first); found {
			title, texts[0] = sentence, rest
		} else {
			title = Shorten(first, longestForgeTitle/2)
		}
	default:
		title, texts = first, texts[1:]
	}
	for _, text := range texts {
		if len(lines) > 0 || strings.TrimSpace(text) != "" {
			lines = append(lines, Line{Text: text})
		}
	}
	return title, lines
}

var sentenceEnd = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([.?!]) +(\p{Lu})`) })

// cutSentence takes a paragraph's first sentence off, if that is short enough for a title and ends outside any code.
func cutSentence(paragraph string) (sentence, rest string, found bool) {
	const shortest = 20 // "No." or "E.g." would say nothing.
	for _, at := range sentenceEnd().FindAllStringSubmatchIndex(paragraph, longestForgeTitle) {
		sentence, rest = paragraph[:at[3]], paragraph[at[4]:]
		if length := utf8.RuneCountInString(sentence); length >= shortest && length <= longestForgeTitle && strings.Count(sentence, "`")%2 == 0 {
			return sentence, rest, true
		}
	}
	return "", "", false
}

// MatchesComment reports whether the heading was last pulled with the words that a comment has now.
func (h Heading) MatchesComment(comment ForgeComment) bool {
	return h.Source().Comment == comment.ID && h.node.Property(propForgeText) == wordsDigest(comment.words())
}

func wordsDigest(title string, lines []Line) string {
	return string(DigestOf(strings.Join(append([]string{title}, Body{Lines: lines}.Texts()...), "\n")))
}

func (h Heading) setForgeWords(comment ForgeComment) {
	title, lines := comment.words()
	h.node.SetTitle(h.prefix() + title)
	body := h.Body()
	body.Lines = lines
	h.setBody(body)
	h.node.SetProperty(propWriter, "")
	h.node.SetProperty(propBy, comment.By.String())
	h.node.SetProperty(propAt, comment.At.UTC().Format(time.RFC3339))
	h.node.SetProperty(propForgeCopyOf, string(comment.CopyOf))
	source := h.Source()
	source.Comment, source.URL, source.Deleted = comment.ID, comment.URL, false
	h.setSource(source)
	h.node.SetProperty(propForgeText, wordsDigest(title, lines))
}

// isAsPulled reports whether the heading's words are a forge's, and nobody has changed them here.
func (h Heading) isAsPulled() bool {
	return h.IsFromForge() && h.node.Property(propForgeText) == wordsDigest(h.Title(), h.Outline().Lines)
}

func (h Heading) isRewordedHere() bool { return h.IsFromForge() && !h.isAsPulled() }
