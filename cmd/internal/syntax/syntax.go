// Package syntax splits lines of code into tokens to colour, and marks the words
// that a diff changed. It knows nothing of terminals or HTML.
package syntax

import (
	"path"
	"slices"
	"strings"

	"github.com/alecthomas/chroma/v3"
	"github.com/alecthomas/chroma/v3/lexers"
)

// Class is a kind of token.
type Class uint8

// The classes.
const (
	Plain Class = iota
	Keyword
	Name // of a function, a type or a tag
	String
	Number
	Comment
)

// Token is a piece of a line that is drawn in one style.
type Token struct {
	Text  string
	Class Class
	// Changed means that the diff added or removed these words.
	Changed bool
}

// Line is one line of code. Its tokens add up to its text.
type Line []Token

// longLine is the length in bytes past which a line is data and not code. It is
// left plain, since lexing it could take any time.
const longLine = 1000

// Highlight splits consecutive lines into tokens. The language is a name or a
// file's path. If it is unknown, each line is one plain token.
func Highlight(language string, lines []string) []Line {
	var source strings.Builder
	result := make([]Line, len(lines))
	for i, text := range lines {
		result[i] = Line{{Text: text}}
		if len(text) <= longLine {
			source.WriteString(text)
		}
		source.WriteByte('\n')
	}
	for i, lexed := range lex(language, source.String()) {
		// A lexer may alter text, such as bytes that are not UTF-8.
		if line := classify(lexed); i < len(lines) && line.String() == lines[i] {
			result[i] = line
		}
	}
	return result
}

// String is the line's text.
func (l Line) String() string {
	var text strings.Builder
	for _, token := range l {
		text.WriteString(token.Text)
	}
	return text.String()
}

// lex returns the tokens of each line, or nothing if it cannot: colour is an aid, and the code can be read without it.
func lex(language, source string) [][]chroma.Token {
	lexer := lexerFor(language)
	if lexer == nil {
		return nil
	}
	tokens, err := lexer.Tokenise(source, chroma.WithEnsureLF(false))
	if err != nil {
		return nil
	}
	defer func() { _ = recover() }() // Chroma's iterator panics if a pattern takes too long.
	return slices.Collect(chroma.SplitTokensIntoLines(tokens))
}

func lexerFor(language string) chroma.Lexer {
	switch {
	case language == "":
		return nil
	case path.Ext(language) != "":
		return lexers.Match(language)
	}
	return lexers.Get(path.Base(language))
}

func classify(tokens []chroma.Token) Line {
	var line Line
	for _, token := range tokens {
		text, class := strings.TrimSuffix(token.Value, "\n"), classOf(token.Type)
		if last := len(line) - 1; last >= 0 && line[last].Class == class {
			line[last].Text += text
		} else if text != "" {
			line = append(line, Token{Text: text, Class: class})
		}
	}
	return line
}

func classOf(kind chroma.TokenType) Class {
	switch {
	case kind == chroma.KeywordType, kind == chroma.NameFunction, kind == chroma.NameClass,
		kind == chroma.NameTag, kind == chroma.NameBuiltin, kind == chroma.NameDecorator:
		return Name
	case kind.InCategory(chroma.Keyword), kind == chroma.OperatorWord, kind == chroma.CommentPreproc,
		kind == chroma.GenericHeading, kind == chroma.GenericSubheading:
		return Keyword
	case kind.InSubCategory(chroma.LiteralString):
		return String
	case kind.InSubCategory(chroma.LiteralNumber):
		return Number
	case kind.InCategory(chroma.Comment):
		return Comment
	}
	return Plain
}
