package review

import (
	"maps"
	"slices"
	"strings"

	"git-ws/org"
)

// This file says what acceptance and versions go by. Everything counts, known to this
// release or not, except what the two lists below name.

// housekeeping are the details of a question or a fact that say nothing: they only order,
// route and file it. Like its state, they count for acceptance where they give a writer work.
var housekeeping = []detail{
	{kind: priorityDetail}, {propertyDetail, propFor}, {propertyDetail, propAsker}, {tagDetail, tagRead}, {tagDetail, tagPinned},
	{propertyDetail, propTrace}, {propertyDetail, propForgeThread}, {propertyDetail, propForgeURL}, {propertyDetail, propForgeState},
}

// editorKeywords are the keywords of the front matter that only name the file, set up an editor, or say what people look at and have run.
var editorKeywords = []string{keyFormat, keyTitle, keyStates, keyStartup, keyReview, keyCheck, keyPullRequest}

// content spells out all that one heading says, with the side files that it names.
// Its links and the headings under it are no part of that.
func (h Heading) content() string { return string(h.appendContent(nil, h.details())) }

// partSeparator stands between the parts of a content. No file holds it.
const partSeparator = 0

// appendContent appends [Heading.content] with some of its details.
func (h Heading) appendContent(to []byte, details details) []byte {
	keyword := h.node.State()
	delete(details, detail{propertyDetail, propPosted})
	delete(details, detail{propertyDetail, propByHand})
	if h.IsQuestion() || h.IsForReading() || h.IsNote() {
		keyword = ""
		maps.DeleteFunc(details, func(d detail, _ string) bool { return d.isReadMark() && h.IsNote() })
		for _, d := range housekeeping {
			delete(details, d)
		}
	}
	to = appendAfter(append(to, h.ID()...), partSeparator, keyword, h.node.Title())
	to = h.appendWording(append(to, partSeparator))
	for _, d := range details.changed(nil) {
		to = appendAfter(to, partSeparator, string(d.kind), d.name, details[d])
	}
	if len(h.ws.files) > 0 {
		alone := *h.node
		alone.Children = nil
		to = appendAfter(to, partSeparator, h.ws.files.namedIn(alone.Raw()).lines()...)
	}
	return to
}

// contents has the content and each link of a heading and of all under it.
func (h Heading) contents() (contents []string) {
	for _, part := range h.subtree() {
		contents = append(contents, part.content())
		for _, link := range part.Outline().Links {
			contents = append(contents, string(link.ID)+" "+link.Title)
		}
	}
	return contents
}

// isSetting reports whether a part of the front matter counts, and is neither the goal nor a rule.
func isSetting(element org.Element) bool {
	has := func(key string) bool {
		_, found := org.KeywordOf(element.Raw(), key)
		return found
	}
	return !isBlank(element) && !has(keyGoal) && !slices.ContainsFunc(editorKeywords, has) &&
		!slices.ContainsFunc(storedKinds(), func(kind RuleKind) bool { return has(kind.keyword()) })
}

// settingsText is the settings as the file has them.
func (ws *Workspace) settingsText() string {
	doc := org.Parse("", nil)
	doc.SetFront(slices.DeleteFunc(ws.doc.Front(), func(element org.Element) bool { return !isSetting(element) }))
	return string(doc.Bytes())
}

func (ws *Workspace) setSettings(text string) {
	ws.doc.SetFront(append(slices.DeleteFunc(ws.doc.Front(), isSetting), org.Parse(text, nil).Front()...))
}

// Settings lists the front matter that counts beside the goal and the rules, line by line,
// and then the side files that it names. The usual range of priorities is left out.
func (ws *Workspace) Settings() (lines []string) {
	text, usual := ws.settingsText(), slices.Equal(ws.doc.Keywords(keyPriorities), []string{defaultPriorities})
	for line := range strings.Lines(text) {
		if _, isRange := org.KeywordOf(line, keyPriorities); !isRange || !usual {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return append(lines, ws.files.namedIn(text).lines()...)
}
