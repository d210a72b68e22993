// Package syntax splits lines of code into tokens to colour, and marks the words
// that a diff changed. It knows nothing of terminals or HTML.
package syntax

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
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
	lexer := lexerFor(language)
	if lexer == nil {
		return result
	}
	tokens, err := lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, source.String())
	if err != nil {
		return result // Colour is an aid, and the code can be read without it.
	}
	for i, lexed := range chroma.SplitTokensIntoLines(tokens.Tokens()) {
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

// lexerCache holds the lexer for each name, since finding one takes milliseconds.
var lexerCache sync.Map

// specialNames are the file name patterns that are not just an extension, such as CMakeLists.txt.
var specialNames = sync.OnceValue(func() (patterns []string) {
	for _, lexer := range lexers.GlobalLexerRegistry.Lexers {
		for _, pattern := range lexer.Config().Filenames {
			if pattern != "*"+path.Ext(pattern) {
				patterns = append(patterns, pattern)
			}
		}
	}
	return patterns
})

// cacheKey is the same for all files that share a lexer by their extension: a/b.go becomes file.go.
func cacheKey(language string) string {
	name := path.Base(language)
	matches := func(pattern string) bool {
		matched, err := path.Match(pattern, name)
		return matched && err == nil
	}
	if extension := path.Ext(name); extension != "" && !slices.ContainsFunc(specialNames(), matches) {
		return "file" + extension
	}
	return name
}

func lexerFor(language string) chroma.Lexer {
	if language == "" {
		return nil
	}
	return cachedLexer(language, func() chroma.Lexer {
		key := cacheKey(language)
		return cachedLexer(key, func() chroma.Lexer {
			if path.Ext(key) != "" {
				return lexers.Match(key) // Get would go through every pattern twice.
			}
			return lexers.Get(key)
		})
	})
}

func cachedLexer(name string, find func() chroma.Lexer) chroma.Lexer {
	known, found := lexerCache.Load(name)
	if !found {
		known = find()
		lexerCache.Store(name, known)
	}
	lexer, _ := known.(chroma.Lexer)
	return lexer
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
