package manual

import (
	"bytes"
	"fmt"
	"io/fs"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
)

// section is a heading, and what stands before the next one.
type section struct {
	page, anchor     string
	pageTitle, title string
	// start is where its heading is in the page.
	start, level int
	passages     []string
}

func (s section) link() string { return strings.TrimSuffix(s.page+"#"+s.anchor, "#") }

func (s section) fullTitle() string { return strings.TrimSuffix(s.pageTitle+": "+s.title, ": ") }

func readSections(pages fs.FS) (all []section, err error) {
	err = fs.WalkDir(pages, ".", func(page string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		source, err := fs.ReadFile(pages, page)
		all = append(all, sectionsOf(page, source)...)
		return err
	})
	return all, err
}

func sectionsOf(page string, source []byte) []section {
	sections, anchors := []section{{page: page}}, map[string]int{}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	for block := document.FirstChild(); block != nil; block = block.NextSibling() {
		current := &sections[len(sections)-1]
		heading, isHeading := block.(*ast.Heading)
		switch {
		case !isHeading:
			current.passages = append(current.passages, passagesOf(block, source)...)
		case heading.Level == 1 || heading.Lines().Len() == 0:
			current.pageTitle = plainText(heading, source)
		default:
			title := plainText(heading, source)
			anchor := anchorOf(title)
			if anchors[anchor]++; anchors[anchor] > 1 {
				anchor = fmt.Sprint(anchor, "-", anchors[anchor]-1)
			}
			sections = append(sections, section{
				page: page, anchor: anchor, pageTitle: current.pageTitle, title: title,
				start: bytes.LastIndexByte(source[:heading.Lines().At(0).Start], '\n') + 1, level: heading.Level,
			})
		}
	}
	return sections
}

// anchorOf names a heading as the manual's own links do.
func anchorOf(title string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-', r == '_', unicode.IsLetter(r), unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return -1
	}, title)
}

// passagesOf cuts a block into what can be read alone: a paragraph, an item, a row or an example.
func passagesOf(block ast.Node, source []byte) (passages []string) {
	switch block.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		return []string{plainText(block, source)}
	case *ast.FencedCodeBlock:
		return []string{strings.TrimSpace(string(block.Lines().Value(source)))}
	case *tables.TableHeader:
		return nil
	case *tables.TableRow:
		var cells []string
		for cell := block.FirstChild(); cell != nil; cell = cell.NextSibling() {
			if said := plainText(cell, source); said != "" {
				cells = append(cells, said)
			}
		}
		return []string{strings.Join(cells, " | ")}
	}
	for child := block.FirstChild(); child != nil; child = child.NextSibling() {
		passages = append(passages, passagesOf(child, source)...)
	}
	return passages
}

// plainText leaves out all markup but the backticks, which tell a command from a word.
func plainText(node ast.Node, source []byte) string {
	var said strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		switch child := child.(type) {
		case *ast.Text:
			said.Write(child.Value(source))
			if child.SoftLineBreak() {
				said.WriteByte(' ')
			}
		case *ast.CodeSpan:
			said.WriteString("`" + plainText(child, source) + "`")
		case *ast.Image:
		default:
			said.WriteString(plainText(child, source))
		}
	}
	return said.String()
}
