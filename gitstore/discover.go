package gitstore

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/config"
)

// findLayout finds the repository of dir. It recognises a working tree that the
// user owns, with its .git directory or file. For any other kind it asks git.
func findLayout(dir string) (layout, error) {
	top, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return layout{}, noRepository(dir, err)
	}
	start, err := os.Stat(top)
	if err != nil || !start.IsDir() || hasDiscoveryOverride() {
		return askLayout(dir)
	}
	for !exists(filepath.Join(top, ".git")) {
		parent := filepath.Dir(top)
		above, err := os.Stat(parent)
		if mayBeBare := exists(filepath.Join(top, "HEAD")); err != nil || mayBeBare {
			return askLayout(dir)
		}
		if parent == top || !sameDevice(start, above) {
			return layout{}, noRepository(dir, nil)
		}
		top = parent
	}
	if found, sure := readLayout(top); sure {
		return found, nil
	}
	return askLayout(dir)
}

func hasDiscoveryOverride() bool {
	return slices.ContainsFunc([]string{
		"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_REFERENCE_BACKEND",
		"GIT_CEILING_DIRECTORIES", "GIT_DISCOVERY_ACROSS_FILESYSTEM",
	}, func(name string) bool {
		_, set := os.LookupEnv(name)
		return set
	})
}

func readLayout(top string) (found layout, sure bool) {
	dotGit := filepath.Join(top, ".git")
	found = layout{top: top, gitDir: dotGit, fileRefs: true}
	if info, err := os.Lstat(dotGit); err != nil || !info.IsDir() {
		if found.gitDir, sure = followPointer(dotGit, "gitdir: "); !sure {
			return layout{}, false
		}
	}
	found.commonDir = found.gitDir
	if pointer := filepath.Join(found.gitDir, "commondir"); exists(pointer) {
		if found.commonDir, sure = followPointer(pointer, ""); !sure {
			return layout{}, false
		}
	}
	found.refDir, found.refCommonDir = found.gitDir, found.commonDir
	found.objectDir = filepath.Join(found.commonDir, "objects")
	// Whether another user's repository is safe is for git and safe.directory to say.
	for _, path := range []string{top, dotGit, found.gitDir, found.objectDir, filepath.Join(found.commonDir, "refs")} {
		if info, err := os.Lstat(path); err != nil || !isMine(info) {
			return layout{}, false
		}
	}
	if !found.readFormat() {
		return layout{}, false
	}
	head, err := os.ReadFile(filepath.Join(found.gitDir, "HEAD"))
	return found, err == nil && (bytes.HasPrefix(head, []byte("ref: refs/")) || found.format.valid(Hash(bytes.TrimSpace(head))))
}

// followPointer reads a file that holds the path of a directory.
func followPointer(file, prefix string) (dir string, ok bool) {
	content, err := os.ReadFile(file)
	target, ok := strings.CutPrefix(strings.TrimRight(string(content), "\r\n"), prefix)
	if err != nil || !ok {
		return "", false
	}
	dir, err = filepath.EvalSymlinks(resolvePath(filepath.Dir(file), target))
	return dir, err == nil
}

// readFormat reads the settings that shape a repository, which git takes from
// its own config files with no includes. It reports whether all are everyday ones.
func (l *layout) readFormat() (sure bool) {
	settings := config.New()
	if !decodeConfig(filepath.Join(l.commonDir, "config"), settings) {
		return false
	}
	core, extensions := settings.Section("core"), settings.Section("extensions")
	version := core.Option("repositoryformatversion")
	if version != "0" && version != "1" {
		return false
	}
	// A linked worktree is not bound by what the shared config says of the main one.
	coreApplies := l.gitDir == l.commonDir
	for _, extension := range extensions.Options {
		switch {
		case extension.IsKey("partialClone"), extension.IsKey("objectFormat") && version == "1":
		case extension.IsKey("worktreeConfig") && extension.Value == "true":
			coreApplies = true
			if own := filepath.Join(l.gitDir, "config.worktree"); exists(own) && !decodeConfig(own, settings) {
				return false
			}
		default:
			return false
		}
	}
	if coreApplies && !l.agreesWith(core) {
		return false
	}
	l.format, sure = objectFormatNamed(cmp.Or(extensions.Option("objectFormat"), "sha1"))
	return sure
}

func (l *layout) agreesWith(core *config.Section) bool {
	if core.HasOption("bare") && core.Option("bare") != "false" {
		return false
	}
	if !core.HasOption("worktree") {
		return true
	}
	top, err := filepath.EvalSymlinks(resolvePath(l.gitDir, core.Option("worktree")))
	return err == nil && top == l.top
}

func decodeConfig(path string, into *config.Config) bool {
	content, err := os.ReadFile(path)
	return err == nil && config.NewDecoder(bytes.NewReader(content)).Decode(into) == nil
}
