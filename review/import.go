package review

import (
	"slices"
	"strings"

	"git-ws/org"
)

// Import makes a workspace of any Org text, adding the front matter that it
// lacks. With no text, that is a new workspace.
func Import(title, text, top string) (*Workspace, error) {
	if text = decoded(text); !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	text, err := incoming(text, top)
	if err != nil {
		return nil, err
	}
	ws, err := parse(text, top)
	if err != nil {
		return nil, err
	}
	ws.flattenOutline()
	if _, found := ws.doc.Keyword(keyFormat); !found {
		ws.doc.PrependKeyword(keyFormat, format)
	}
	ws.defaultKeyword(keyTitle, title)
	if declared := ws.doc.DeclaredStates(); slices.ContainsFunc(keywords(), func(state string) bool { return declared[state] == org.Undeclared }) {
		ws.doc.SetKeywords(keyStates, append(ws.doc.Keywords(keyStates), stateDeclaration)...)
	}
	ws.defaultKeyword(keyPriorities, defaultPriorities)
	ws.defaultKeyword(keyStartup, "overview linkpreviews")
	ws.offerChoices()
	return ws, nil
}

func (ws *Workspace) defaultKeyword(key, value string) {
	if _, found := ws.doc.Keyword(key); !found {
		ws.doc.SetKeywords(key, value)
	}
}

// flattenOutline gives each part of a person's outline a place on the screens. A nested task becomes
// a question, and a section of a fact another fact. Each is linked both ways with what it was under.
func (ws *Workspace) flattenOutline() {
	untangle(ws.doc.Headings)
	translateStates(ws.doc.Headings, ws.doc.DeclaredStates())
	ws.preambleToHeading(nil)
	all := ws.unnest(unnesting{
		standsAlone: func(node *org.Heading, top Heading) bool { return node.State() != "" || top.IsFact() },
		stays:       func(_ *org.Heading, top Heading) bool { return top.State() == Other },
	})
	ws.nameHeadings()
	parts := map[Heading][]org.Element{}
	for _, part := range all {
		part.heading.addLinks(part.from.asLink())
		parts[part.from] = append(parts[part.from], linkItem(part.heading.asLink()))
	}
	for whole, links := range parts {
		whole.node.SetBody(append(whole.node.Body(), links...))
	}
}

// translateStates puts one of our states before each of the file's own, such as NEXT, which stays in the title.
func translateStates(nodes []*org.Heading, declared map[string]org.Declaration) {
	for _, node := range nodes {
		switch word, _, _ := strings.Cut(node.Title(), " "); {
		case node.State() != "" || slices.Contains(keywords(), word):
		case declared[word] == org.Open:
			node.SetState(string(Todo))
		case declared[word] == org.Closed:
			node.SetState(string(Done))
		}
		translateStates(node.Children, declared)
	}
}
