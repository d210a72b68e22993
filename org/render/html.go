package render

import (
	"html"
	"net/url"
	"strings"
	"sync"

	"github.com/microcosm-cc/bluemonday"
)

var elements = [...]string{Bold: "strong", Italic: "em", Code: "code"}

// policy is a second line of defence: it allows only what HTML means to write.
var policy = sync.OnceValue(func() *bluemonday.Policy {
	policy := bluemonday.NewPolicy().AllowElements(elements[Bold:]...)
	policy.AllowAttrs("href").OnElements("a")
	return policy.AllowURLSchemes("http", "https").AllowRelativeURLs(true).RequireNoReferrerOnFullyQualifiedLinks(true)
})

// HTML renders a line. Its only elements are strong, em, code and a, and a link
// leads to a web address or to #ID. Everything else in the line is text.
func HTML(line string) string {
	var out strings.Builder
	marked := false
	for _, span := range Spans(line) {
		text := html.EscapeString(span.Text)
		if element := elements[span.Style]; element != "" {
			text, marked = "<"+element+">"+text+"</"+element+">", true
		}
		if target := span.target(); target != "" {
			text, marked = `<a href="`+html.EscapeString(target)+`">`+text+"</a>", true
		}
		out.WriteString(text)
	}
	if !marked {
		return out.String()
	}
	return policy().Sanitize(out.String())
}

func (s Span) target() string {
	if s.ID != "" {
		return "#" + url.PathEscape(s.ID)
	}
	return s.URL
}
