package gitea

import (
	"fmt"
	"regexp"
	"strings"

	"git-ws/review/team/forge"
)

// A label starts every comment on code that is posted from here. It names the comment's thread,
// which the line alone cannot once its code has changed, and it tells a pending review that was
// left from here from one that a person began. Whoever forges one only moves their own comment
// to another thread of the same line.
var label = regexp.MustCompile(`^<!-- git-ws-thread ([a-z0-9-]+) -->\r?\n(?:\[In reply to this comment\]\(<[^<>\s]*>\):\r?\n)?\r?\n`)

func startLabel() string { return "<!-- git-ws-thread new -->\n\n" }

// replyLabel has a link, since the Conversation tab shows a reply under its own review.
func replyLabel(to forge.Thread) string {
	link := ""
	if len(to.Comments) > 0 && to.Comments[0].URL != "" && !strings.ContainsAny(to.Comments[0].URL, "<> \t\f\r\n") {
		link = fmt.Sprintf("[In reply to this comment](<%s>):\n", to.Comments[0].URL)
	}
	return fmt.Sprintf("<!-- git-ws-thread %s -->\n%s\n", to.ID, link)
}

// cutLabel returns no id if a comment has no label, and one that no thread has if it starts its own.
func cutLabel(body string) (thread forge.ID, text string) {
	found := label.FindStringSubmatch(body)
	if found == nil {
		return "", body
	}
	return forge.ID(found[1]), body[len(found[0]):]
}
