// Package plugins makes each editor's plug-in from its sources, and puts it where the editor finds it.
package plugins

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"git-ws/cmd/internal/doctor/finding"
	"git-ws/cmd/internal/service"
	"git-ws/editors"
)

// plugin is one editor's. Installing and removing return the lines that tell the user what was done.
type plugin interface {
	install(context.Context) ([]string, error)
	remove(context.Context) ([]string, error)
	// check says nothing of a plug-in that was never set up.
	check(context.Context) []finding.Finding
}

func pluginFor(editor service.Editor, sources fs.FS) plugin {
	switch editor {
	case service.Emacs:
		return emacs(sources)
	case service.Neovim:
		return neovim(sources)
	default:
		return extension{sources}
	}
}

// Setup installs, updates or removes a plug-in, and returns what to tell the user.
func Setup(ctx context.Context, opts service.Plugin) ([]string, error) {
	chosen := pluginFor(opts.Editor, editors.Sources)
	if opts.Remove {
		return chosen.remove(ctx)
	}
	return chosen.install(ctx)
}

// Check says whether each plug-in that was set up is that of this version.
func Check(ctx context.Context) (findings []finding.Finding) {
	for _, editor := range service.Editors() {
		findings = append(findings, pluginFor(editor, editors.Sources).check(ctx)...)
	}
	return findings
}

// Packaged gives every plug-in, ready to load, as the packages ship them.
func Packaged() (Files, error) {
	all := Files{}
	for _, plugin := range []folder{emacs(editors.Sources), neovim(editors.Sources)} {
		files, err := plugin.files()
		if err != nil {
			return nil, err
		}
		for name, content := range files {
			all[path.Join(string(plugin.editor), name)] = content
		}
	}
	built, err := readVSIX(editors.Sources)
	if err != nil {
		return nil, err
	}
	all[vsixName], err = built.pack(built.Version)
	return all, err
}

// Files are contents by their paths, with slashes.
type Files map[string]string

func (f Files) names() []string { return slices.Sorted(maps.Keys(f)) }

func (f Files) digest() string {
	var all []byte
	for _, name := range f.names() {
		all = fmt.Appendf(all, "%q %q\n", name, f[name])
	}
	return shortHash(all)
}

func shortHash(data []byte) string { return fmt.Sprintf("%.5x", sha256.Sum256(data)) }

// unshipped are the names of tests, of the linters' settings, and of what an editor makes in a checkout.
var unshipped = []string{
	".*", "test", "lint", "node_modules", "package-lock.json", "?sconfig.json", "biome.json", "eslint.config.*", "*.d.ts", "*.toml", "*.yml", "*.elc", "tags",
}

// shipped reads the sources that an editor's users need.
func shipped(sources fs.FS, editor service.Editor) (Files, error) {
	files := Files{}
	err := fs.WalkDir(sources, string(editor), func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		for _, pattern := range unshipped {
			switch matches, err := path.Match(pattern, entry.Name()); {
			case matches && entry.IsDir():
				return fs.SkipDir
			case matches, err != nil:
				return err
			}
		}
		if entry.IsDir() {
			return nil
		}
		content, err := fs.ReadFile(sources, name)
		files[name[len(editor)+1:]] = string(content)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("read the plug-in for %s: %w", editor, err)
	}
	return files, nil
}
