package markdown

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/rivo/uniseg"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"git-ws/cmd/internal/syntax"
	"git-ws/review/view"
)

const (
	// deepest is how many quotes and lists can be in one another. What is deeper is left as it was typed.
	deepest = 8
	// mostLanguages are coloured in one text, since looking one up takes milliseconds.
	mostLanguages = 12
	// mostColumns bounds the work on a table, each of whose rows is filled up with empty cells.
	mostColumns = 32
)

var languageName = regexp.MustCompile(`^[A-Za-z][\w+#-]{0,15}$`)

// grammar is GitHub's without HTML, and without the definitions of links, which would not show.
var grammar = sync.OnceValue(func() parser.Parser {
	htmlBlock, htmlInline := parser.NewHTMLBlockParser(), parser.NewRawHTMLParser()
	isHTML := func(part util.PrioritizedValue) bool { return part.Value == htmlBlock || part.Value == htmlInline }
	base := parser.NewParser(
		parser.WithBlockParsers(slices.DeleteFunc(parser.DefaultBlockParsers(), isHTML)...),
		parser.WithInlineParsers(slices.DeleteFunc(parser.DefaultInlineParsers(), isHTML)...),
	)
	return goldmark.New(goldmark.WithParser(base), goldmark.WithExtensions(extension.GFM)).Parser()
})

// document is a text whose lines are being filled in from its tree.
type document struct {
	typed  []string
	source []byte
	// starts has the offset of each line in the source.
	starts    []int
	lines     []Line
	languages map[string]bool
}

// Parse returns one line for each that it is given.
func Parse(typed []string) []Line {
	d := document{typed: typed, lines: make([]Line, len(typed)), languages: map[string]bool{}}
	for _, line := range typed {
		if isTooWide(line) {
			line = ""
		}
		d.starts, d.source = append(d.starts, len(d.source)), append(append(d.source, line...), '\n')
	}
	d.blocks(grammar().Parse(text.NewReader(d.source)), nil)
	for i, line := range d.lines {
		if source := view.Safe(typed[i]); line.Kind == "" || isTooWide(typed[i]) || !showsAll(line.Words(), source) {
			d.lines[i] = asTyped(source)
		}
	}
	return d.lines
}

// isTooWide reports whether a line would make a table of too many columns.
func isTooWide(line string) bool {
	return strings.Count(line, "|") > mostColumns+1 && strings.Trim(line, "|-:> \t\r\v\f") == ""
}

// asTyped is a line with no markup, but for the empty one inside a quote.
func asTyped(source string) Line {
	if quotes := strings.Count(source, ">"); strings.Trim(source, "> \t") == "" && quotes <= deepest {
		return Line{Kind: Prose, Margin: slices.Repeat([]Indent{{Quote: true}}, quotes)}
	}
	return Line{Kind: Prose, Spans: []Span{{Text: source}}}
}

// lineAt returns the index of the line that holds an offset.
func (d *document) lineAt(offset int) int {
	next, _ := slices.BinarySearch(d.starts, offset+1)
	return max(next-1, 0)
}

// container is a quote or an item, with the index of its first line.
type container struct {
	Indent
	first int
}

// begin says what a line is, and returns it.
func (d *document) begin(index int, kind Kind, within []container) *Line {
	line := &d.lines[index]
	*line = Line{Kind: kind}
	for _, outer := range within {
		outer.Opens = !outer.Quote && outer.first == index
		line.Margin = append(line.Margin, outer.Indent)
	}
	return line
}

func (d *document) blocks(parent ast.Node, within []container) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.List:
			d.blocks(node, within)
		case *ast.ListItem:
			d.nest(node, Indent{Marker: d.marker(node, within)}, within)
		case *ast.Blockquote:
			d.nest(node, Indent{Quote: true}, within)
		case *ast.Paragraph, *ast.TextBlock:
			d.prose(node, Prose, 0, within)
		case *ast.Heading:
			d.heading(node, within)
		case *ast.ThematicBreak:
			d.begin(d.lineAt(node.Pos()), Rule, within)
		case *ast.CodeBlock:
			d.code(node, "", within)
		case *ast.FencedCodeBlock:
			d.fenced(node, within)
		case *east.Table:
			d.table(node, within)
		}
	}
}

func (d *document) nest(node ast.Node, indent Indent, within []container) {
	first := d.lineAt(node.Pos())
	if len(within) == deepest {
		d.lines[first] = Line{}
		return
	}
	within = append(slices.Clip(within), container{indent, first})
	d.begin(first, Prose, within)
	d.blocks(node, within)
}

// marker finds an item's number among those that open its line. Lists are not numbered anew: comments cite what was typed.
func (d *document) marker(item *ast.ListItem, within []container) string {
	list, isList := item.Parent().(*ast.List)
	if !isList || !list.IsOrdered() {
		return Bullet
	}
	first, outer := d.lineAt(item.Pos()), 0
	for _, other := range within {
		if other.first == first && !other.Quote && other.Marker != Bullet {
			outer++
		}
	}
	for number := range strings.FieldsFuncSeq(d.typed[first], func(r rune) bool { return r < '0' || r > '9' }) {
		if outer--; outer < 0 {
			return number + string(list.Marker)
		}
	}
	return Bullet
}

func (d *document) prose(node ast.Node, kind Kind, level int, within []container) {
	if node.Lines().Len() == 0 {
		return
	}
	spans := d.inlines(node)
	for i := range node.Lines().Len() {
		index := d.lineAt(node.Lines().At(i).Start)
		line := d.begin(index, kind, within)
		line.Level, line.Spans = level, spans[index]
	}
}

func (d *document) heading(node *ast.Heading, within []container) {
	d.prose(node, Heading, node.Level, within)
	// Only a heading that is underlined starts with its words.
	if lines := node.Lines(); lines.Len() > 0 && node.Pos() == lines.At(0).Start {
		if under := d.lineAt(lines.At(lines.Len()-1).Start) + 1; d.has(under, "=") || d.has(under, "-") {
			d.begin(under, Rule, within)
		}
	}
}

// has reports whether there is a line with an index, and it opens with a mark.
func (d *document) has(index int, mark string) bool {
	return index < len(d.typed) && strings.HasPrefix(strings.TrimLeft(d.typed[index], "> \t"), mark)
}

func (d *document) fenced(node *ast.FencedCodeBlock, within []container) {
	first := d.lineAt(node.Pos())
	if opening := d.begin(first, Fence, within); node.Info != nil {
		opening.Spans = []Span{{Text: view.Safe(string(node.Info.Value(d.source)))}}
	}
	d.code(node, string(node.Language(d.source)), within)
	if last := first + node.Lines().Len() + 1; d.has(last, "```") || d.has(last, "~~~") {
		d.begin(last, Fence, within)
	}
}

func (d *document) code(node ast.Node, language string, within []container) {
	if languageName.MatchString(language) && len(d.languages) < mostLanguages {
		d.languages[language] = true
	} else if !d.languages[language] {
		language = ""
	}
	segments := node.Lines().Sliced(0, node.Lines().Len())
	texts := make([]string, len(segments))
	for i, segment := range segments {
		texts[i] = view.Safe(strings.TrimSuffix(string(segment.Value(d.source)), "\n"))
	}
	for i, tokens := range syntax.Highlight(language, texts) {
		line := d.begin(d.lineAt(segments[i].Start), Code, within)
		for _, token := range tokens {
			line.Spans = append(line.Spans, Span{Text: token.Text, Class: token.Class})
		}
	}
}

func (d *document) table(table *east.Table, within []container) {
	columns := make([]Column, len(table.Alignments))
	for i, alignment := range table.Alignments {
		columns[i].Align = map[east.Alignment]Align{east.AlignLeft: Left, east.AlignCenter: Center, east.AlignRight: Right}[alignment]
	}
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		index, kind := d.lineAt(row.Pos()), TableRow
		if row == table.FirstChild() {
			kind = TableHead
			d.begin(index+1, TableRule, within).Columns = columns
		}
		line := d.begin(index, kind, within)
		line.Columns = columns
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			spans, column := d.inlines(cell)[index], &columns[len(line.Cells)]
			column.Width, line.Cells = max(column.Width, uniseg.StringWidth(Text(spans))), append(line.Cells, spans)
		}
	}
}
