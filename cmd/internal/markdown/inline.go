package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"

	"git-ws/org/render"
	"git-ws/review/view"
)

// phrase gathers the spans of one block, by the index of their line.
type phrase struct {
	*document
	spans map[int][]Span
	// at is the line that the next span goes on.
	at int
}

func (d *document) inlines(block ast.Node) map[int][]Span {
	if block.Lines().Len() == 0 {
		return nil
	}
	p := phrase{d, map[int][]Span{}, d.lineAt(block.Lines().At(0).Start)}
	p.children(block, 0)
	return p.spans
}

func (p *phrase) add(span Span) {
	span.Text = view.Safe(span.Text)
	spans := p.spans[p.at]
	if last := len(spans) - 1; last >= 0 && spans[last].Style == span.Style && !spans[last].IsLink && !span.IsLink {
		spans[last].Text += span.Text
	} else if span.Text != "" {
		p.spans[p.at] = append(spans, span)
	}
}

func (p *phrase) children(parent ast.Node, style Style) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			p.text(node, style)
		case *ast.CodeSpan:
			p.children(node, style|Literal)
		case *ast.Emphasis:
			p.children(node, style|map[int]Style{1: Italic, 2: Bold}[node.Level])
		case *east.Strikethrough:
			p.children(node, style|Struck)
		case *east.TaskCheckBox:
			p.add(Span{Text: map[bool]string{false: "[ ]", true: "[x]"}[node.IsChecked], Style: Box})
			p.add(Span{Text: " "})
		case *ast.AutoLink:
			p.address(string(node.Label(p.source)), style)
		case *ast.Link:
			p.link(node, string(node.Destination), string(node.Title), style)
		case *ast.Image:
			p.add(Span{Text: "picture: ", Style: style})
			p.link(node, string(node.Destination), string(node.Title), style)
		}
	}
}

func (p *phrase) text(node *ast.Text, style Style) {
	value := node.Value(p.source)
	if !style.Has(Literal) {
		value = util.UnescapePunctuations(value)
	}
	p.at = p.lineAt(node.Segment.Start)
	p.add(Span{Text: strings.TrimSuffix(string(value), "\n"), Style: style})
	if node.SoftLineBreak() || node.HardLineBreak() {
		p.at++
	}
}

// link gives the address after the words, which could otherwise pass for another.
func (p *phrase) link(node ast.Node, address, title string, style Style) {
	p.children(node, style)
	p.add(Span{Text: " (", Style: style})
	p.address(address, style)
	if title != "" {
		p.add(Span{Text: " “" + title + "”", Style: style})
	}
	p.add(Span{Text: ")", Style: style})
}

func (p *phrase) address(address string, style Style) {
	p.add(Span{Text: address, Style: style, IsLink: render.IsWeb(address) && view.Safe(address) == address})
}
