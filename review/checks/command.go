package checks

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// shellLine gives a command as it would be typed at a shell.
func shellLine(command []string) string {
	words := slices.Clone(command)
	for i, word := range words {
		if !isMadeOf(word, "0123456789_-+=/.,:@%") {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

// startOf is as much of a command as is safe to push: the program and, for a build tool, its task. Any other word may be a secret.
func startOf(command []string) string {
	const buildTools = "bazel bun cargo composer deno dotnet go gradle gradlew just make mix mvn mvnw ninja npm npx pnpm poetry rake swift task uv yarn zig"
	words := []string{filepath.Base(command[0])}
	if strings.Contains(command[0], "=") || !isMadeOf(words[0], "0123456789_-+.") {
		return "…"
	}
	if slices.Contains(strings.Fields(buildTools), words[0]) {
		for _, word := range command[1:] {
			if len(words) > 1 && words[len(words)-1] != "run" || !isMadeOf(word, "-:") || word[0] == '-' || word[0] == ':' {
				break
			}
			words = append(words, word)
		}
	}
	if len(words) < len(command) {
		words = append(words, "…")
	}
	return strings.Join(words, " ")
}

// isMadeOf reports whether a word has letters and some other characters, and no more.
func isMadeOf(word, others string) bool {
	return word != "" && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune(others, r) })
}
