package org

import "strings"

// between is the hazard of two pieces of text standing side by side.
func between(left, right string) hazard {
	return func(before, after string) bool {
		return strings.HasPrefix(after, right) && strings.HasSuffix(before, left)
	}
}

// isExecutable finds what an editor would run when the file is opened, clicked on,
// put in the agenda or exported.
func isExecutable(before, after string) bool {
	switch after[0] {
	case ':':
		return isFileVariables(before, after) ||
			hasSuffixFold(before, "elisp") || hasSuffixFold(before, "shell") || hasSuffixFold(before, "file+sys")
	case '*': // file variables, should this ever be the first line
		return between("-", "*-")(before, after)
	case '+': // a keyword or a block, which some parsers find after a list item's mark too
		return strings.HasSuffix(before, "#")
	case '(': // a diary expression
		return strings.HasSuffix(before, "%%")
	case '{': // a macro
		return strings.HasSuffix(before, "{{")
	case '@': // a raw export snippet
		return strings.HasSuffix(before, "@") && len(after) > 1 && after[1] != ' '
	case '_':
		return hasSuffixFold(before, "src") && mayEndInBracket(after, "[{") ||
			hasSuffixFold(before, "call") && mayEndInBracket(after, "[(")
	}
	return false
}

// isFileVariables finds the block that Emacs evaluates near the end of a file.
func isFileVariables(before, after string) bool {
	return after[0] == ':' && hasSuffixFold(before, "Local Variables")
}

// mayEndInBracket reports whether the word that text opens on may run into one of the
// brackets. It looks only so far, to stay linear, and says yes when in doubt.
func mayEndInBracket(text, brackets string) bool {
	const lookahead = 64
	end := strings.IndexAny(text[:min(len(text), lookahead)], brackets+blanks)
	if end < 0 {
		return len(text) > lookahead
	}
	return strings.IndexByte(brackets, text[end]) >= 0
}
