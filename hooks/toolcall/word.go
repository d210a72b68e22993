package toolcall

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// unknownText stands for an expansion whose result only running it would tell.
const unknownText = "$(…)"

func (r *reader) texts(words []*syntax.Word) []string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = r.text(word)
	}
	return texts
}

// text gives a word without its quoting. Variables stay as they were typed.
func (r *reader) text(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	return r.join(word.Parts, false)
}

func (r *reader) join(parts []syntax.WordPart, quoted bool) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(unescape(part.Value, quoted))
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(r.join(part.Parts, true))
		case *syntax.ParamExp:
			text.WriteString(variable(part))
		case *syntax.CmdSubst:
			text.WriteString(r.output(part))
		default:
			text.WriteString(unknownText)
		}
	}
	return text.String()
}

func unescape(literal string, quoted bool) string {
	var text strings.Builder
	for i := 0; i < len(literal); i++ {
		if literal[i] == '\\' && i+1 < len(literal) && (!quoted || strings.IndexByte("$`\"\\", literal[i+1]) >= 0) {
			i++
		}
		text.WriteByte(literal[i])
	}
	return text.String()
}

// variable gives a variable's name without any default or pattern, which may nest without end.
func variable(part *syntax.ParamExp) string {
	switch {
	case part.Param == nil:
		return unknownText
	case part.Short:
		return "$" + part.Param.Value
	default:
		return "${" + part.Param.Value + "}"
	}
}

// output returns what a substitution prints, for pwd and for the usual questions to git about directories.
func (r *reader) output(substitution *syntax.CmdSubst) string {
	if len(substitution.Stmts) != 1 {
		return unknownText
	}
	switch r.source(substitution.Stmts[0]) {
	case "pwd":
		return r.scope.dir
	case "git rev-parse --show-toplevel":
		return r.site.Top
	case "git rev-parse --git-dir", "git rev-parse --git-common-dir", "git rev-parse --absolute-git-dir":
		return r.site.CommonDir
	default:
		return unknownText
	}
}
