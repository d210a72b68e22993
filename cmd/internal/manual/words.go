package manual

import (
	"slices"
	"strings"
	"unicode"

	"github.com/kljensen/snowball/english"
)

// stemmer remembers its stems: the manual has ten words for each different one.
type stemmer map[string]string

// compounds gives one spelling to the words that have several.
var compounds = strings.NewReplacer("set up", "setup", "set-up", "setup", "setting up", "setup", "plug-in", "plugin", "vs code", "vscode")

// stems leaves out the words that say nothing of a topic.
func (s stemmer) stems(text string) (stems []string) {
	for word := range strings.FieldsFuncSeq(compounds.Replace(strings.ToLower(text)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		stem, known := s[word]
		if !known {
			if !isFiller(word) {
				stem = english.Stem(word, true)
			}
			s[word] = stem
		}
		if stem != "" {
			stems = append(stems, stem)
		}
	}
	return stems
}

func isFiller(word string) bool {
	switch word {
	case "why", "off":
		return false
	case "ws", "want", "way", "possible", "please", "already", "could", "would", "get", "make", "let", "use", "doesn", "isn", "won", "didn":
		return true
	}
	return english.IsStopWord(word)
}

// manualsWords has, for the words that people use, those that the manual has for the same thing.
var manualsWords = []struct{ asked, written string }{
	{"agent ai assistant bot llm", "writer agent"},
	{"colleague coworker collaborator collaborate teammate", "teammate team"},
	{"share upload publish", "push"},
	{"download fetch", "pull"},
	{"reply respond", "answer"},
	{"comment feedback", "raise note"},
	{"resolve close", "settle"},
	{"postpone defer snooze", "later"},
	{"revert mistake accidentally rollback", "undo"},
	{"recover undelete", "restore"},
	{"erase discard", "delete drop remove"},
	{"uninstall", "remove"},
	{"stop block forbid prevent prohibit ban", "deny"},
	{"shortcut hotkey keybinding keyboard keymap remap", "key rebind"},
	{"browser website gui", "web"},
	{"tui", "terminal"},
	{"colour theme", "color"},
	{"autocomplete", "completion"},
	{"broken troubleshoot diagnose corrupt", "doctor repair"},
	{"slow fast performance", "speed"},
	{"background daemon", "detach"},
	{"configure connect", "setup"},
	{"alert", "notification"},
	{"password token credential", "secret"},
	{"vim neovim", "nvim neovim"},
	{"extension addon", "plugin"},
	{"looked seen", "viewed"},
	{"tag", "field"},
	{"history", "log"},
	{"create", "new"},
	{"update", "upgrade"},
}

// term is a word of a question: its stem, and the stems of the words that may stand for it.
type term struct {
	stem     string
	synonyms []string
}

func termsOf(question string) (terms []term) {
	stemmer := stemmer{}
	for _, stem := range slices.Compact(slices.Sorted(slices.Values(stemmer.stems(question)))) {
		asked := term{stem: stem}
		for _, words := range manualsWords {
			if slices.Contains(stemmer.stems(words.asked), stem) {
				asked.synonyms = append(asked.synonyms, stemmer.stems(words.written)...)
			}
		}
		terms = append(terms, asked)
	}
	return terms
}
