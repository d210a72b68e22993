package pulls

import (
	"strings"
)

// joiner cannot be seen, and keeps a forge from reading a word as a command.
const joiner = "\u2060"

var (
	fenceLine = lazyPattern("^( {0,3})(?:(`{3,})[^`]*|(~{3,}).*)$")
	// A web address comes first, so that it stays whole.
	mention    = lazyPattern(`(?i)https?://[a-z0-9][\w./:?=&%#@~+-]*|(?:^|[^a-z0-9@])@+|&#0*64;|&#x0*40;|&commat;`)
	closing    = lazyPattern(`(?i)(?:clos(?:e[sd]?|ing)|fix(?:e[sd])?|resolve[sd]?|reopen(?:s|ed)?|duplicate of)[*_:\s]+[\[(]?(?:[\w./-]*[#!]\d|gh-\d|https?://)`)
	botCommand = lazyPattern(`^\s*/[a-z]`)
	tagOpening = lazyPattern(`<([a-zA-Z/!?])`)
)

// inert returns Markdown that reads as it was typed, mentions nobody, closes no issue and hides nothing.
// Code stays as it is. A block of it that was left open is closed, so that what follows is not taken in.
func inert(text string) string {
	var out []string
	var indent, fence string
	for line := range strings.SplitSeq(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		bare := strings.Trim(line, " \t")
		if fence != "" && bare != "" && !strings.HasPrefix(line, indent) { // The list item that held it has ended.
			out, fence = append(out, indent+fence), ""
		}
		switch opening := fenceLine().FindStringSubmatch(line); {
		case fence != "":
			if strings.HasPrefix(bare, fence) && strings.Trim(bare, fence[:1]) == "" && (indent != "" || opening != nil) {
				line, fence = indent+fence, ""
			}
		case opening != nil:
			indent, fence = opening[1], opening[2]+opening[3]
		default:
			line = inertLine(line)
		}
		out = append(out, line)
	}
	if fence != "" {
		out = append(out, indent+fence)
	}
	return strings.TrimRight(strings.Join(out, "\n"), " \t\n")
}

// inertLine escapes a backtick that has no partner on its line, so that a forge pairs them as it does.
func inertLine(line string) string {
	var out, prose strings.Builder
	for rest := line; rest != ""; {
		ticks := leadingTicks(rest)
		taken := max(ticks, 1)
		switch end := spanEnd(rest, ticks); {
		case end > 0:
			out.WriteString(inertProse(prose.String()) + rest[:end])
			prose.Reset()
			taken = end
		case ticks > 0:
			prose.WriteString(strings.Repeat("\\`", ticks))
		case strings.HasPrefix(rest, `\\`), strings.HasPrefix(rest, "\\`"):
			taken = 2
			prose.WriteString(rest[:2])
		default:
			prose.WriteByte(rest[0])
		}
		rest = rest[taken:]
	}
	line = out.String() + inertProse(prose.String())
	if botCommand().MatchString(line) {
		return strings.Replace(line, "/", "/"+joiner, 1)
	}
	return line
}

func leadingTicks(text string) int { return len(text) - len(strings.TrimLeft(text, "`")) }

// spanEnd is the length of the code span that a text opens with so many backticks, or 0.
func spanEnd(text string, ticks int) int {
	for i := ticks; ticks > 0 && i < len(text); {
		run := leadingTicks(text[i:])
		if i += max(run, 1); run == ticks {
			return i
		}
	}
	return 0
}

func inertProse(text string) string {
	text = mention().ReplaceAllStringFunc(text, func(match string) string {
		if strings.Contains(match, "://") {
			return match
		}
		return match + joiner
	})
	text = closing().ReplaceAllStringFunc(text, func(match string) string { return match[:1] + joiner + match[1:] })
	return tagOpening().ReplaceAllString(text, "<"+joiner+"$1")
}

// codeSpan shows any text as code, on one line.
func codeSpan(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	if ticks := strings.Count(text, "`"); ticks > 0 {
		fence := strings.Repeat("`", ticks+1)
		return fence + " " + text + " " + fence
	}
	return "`" + text + "`"
}

func codeBlock(lines []string) string {
	code, fence := strings.Join(lines, "\n"), "```"
	for strings.Contains(code, fence) {
		fence += "`"
	}
	return fence + "\n" + code + "\n" + fence
}

// asRead is a text to post as the forge's page will give it.
func asRead(text string) string {
	return strings.ReplaceAll(WithoutMarkers(text), joiner, "")
}
