package place

import (
	"path"
	"slices"
	"strings"

	"git-ws/review"
)

// sourceExcerpt shows the lines at, with their margin.
func sourceExcerpt(name string, lines []string, at span) review.Excerpt {
	if len(lines) == 0 {
		return review.Excerpt{}
	}
	around := span{max(at.first-margin, 1), min(at.last+margin, len(lines))}
	return review.Excerpt{
		Kind:      review.SourceExcerpt,
		Lines:     allShown(around.of(lines)),
		Language:  language(name),
		FirstLine: around.first,
	}
}

// language names a file's language as Org's source blocks do. The answer is
// always one of ours, so that a file's name cannot add arguments to a block.
func language(name string) string {
	base := strings.ToLower(path.Base(name))
	kind := base[strings.LastIndexByte(base, '.')+1:]
	switch kind {
	case "awk", "c", "cmake", "cpp", "css", "dart", "dockerfile", "go", "groovy", "html", "ini", "java",
		"js", "json", "jsx", "lisp", "lua", "makefile", "nix", "org", "php", "r", "rst", "scala", "scss",
		"sh", "sql", "svelte", "swift", "toml", "tsx", "vue", "xml", "yaml", "zig":
		return kind
	}
	for _, known := range otherLanguages {
		if slices.Contains(strings.Fields(known.extensions), kind) {
			return known.name
		}
	}
	return "text"
}

// otherLanguages lists the extensions that are not their language's name.
var otherLanguages = [...]struct{ name, extensions string }{
	{"c", "h"},
	{"clojure", "clj cljs"},
	{"cpp", "cc cxx hh hpp"},
	{"csharp", "cs"},
	{"elixir", "ex exs"},
	{"emacs-lisp", "el"},
	{"erlang", "erl"},
	{"haskell", "hs"},
	{"html", "htm"},
	{"js", "cjs mjs"},
	{"julia", "jl"},
	{"kotlin", "kt kts"},
	{"latex", "tex"},
	{"makefile", "mk gnumakefile"},
	{"markdown", "md"},
	{"ocaml", "ml mli"},
	{"perl", "pl pm"},
	{"protobuf", "proto"},
	{"python", "py pyi"},
	{"ruby", "rb gemfile rakefile"},
	{"rust", "rs"},
	{"sh", "bash zsh"},
	{"terraform", "tf"},
	{"typescript", "ts cts mts"},
	{"yaml", "yml"},
}
