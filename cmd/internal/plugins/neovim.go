package plugins

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"git-ws/cmd/internal/service"
)

func neovim(sources fs.FS) folder {
	return folder{
		sources: sources, editor: service.Neovim, title: "Neovim", complete: addHelpTags,
		dir: func(home string) string {
			data := cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share"))
			return filepath.Join(data, cmp.Or(os.Getenv("NVIM_APPNAME"), "nvim"), "site", "pack", "git-ws", "start", "git-ws")
		},
		nextSteps: func(dir string) []string {
			return []string{
				"Restart Neovim, and read :help git-ws.",
				fmt.Sprintf("If you use lazy.nvim, add to your plug-ins: { dir = %q, lazy = false }", dir),
			}
		},
	}
}

// addHelpTags writes doc/tags byte for byte as :helptags does, so that running that is not a change of the user's.
func addHelpTags(files Files) error {
	var tags []string
	escape := strings.NewReplacer(`\`, `\\`, `/`, `\/`)
	for name, text := range files {
		if path.Dir(name) == "doc" && path.Ext(name) == ".txt" {
			for _, tag := range helpTags(text) {
				tags = append(tags, fmt.Sprintf("%s\t%s\t/*%s*\n", tag, path.Base(name), escape.Replace(tag)))
			}
		}
	}
	slices.Sort(tags)
	files["doc/tags"] = strings.Join(tags, "")
	return nil
}

// helpTags finds the words between stars, outside examples.
func helpTags(text string) (tags []string) {
	tag, opensExample := regexp.MustCompile(`^\*([^*|]+)\*$`), regexp.MustCompile(`(^| )>[a-z0-9]*$`)
	inExample := false
	for line := range strings.SplitSeq(text, "\n") {
		if inExample && (line == "" || line[0] == ' ' || line[0] == '\t') {
			continue
		}
		for word := range strings.FieldsSeq(line) {
			if match := tag.FindStringSubmatch(word); match != nil {
				tags = append(tags, match[1])
			}
		}
		inExample = opensExample.MatchString(line)
	}
	return tags
}
