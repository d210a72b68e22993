package gitstore

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Contents are the bytes of some files, by their paths from the top of the working tree.
type Contents map[string][]byte

// AsStored returns working-tree contents as git add would store them: with git's
// line ends, in UTF-8 if a working-tree-encoding is declared, and with $Id$ collapsed.
// A file that is not in its declared encoding comes back as it is.
//
// No filter is run, and no object is written to the repository. A file inside a
// submodule follows that one's rules. Most calls start no process.
func (r *Repo) AsStored(files Contents) (Contents, error) {
	if r.top == "" || r.storesAsIs(files) || r.neverConverts(files) {
		return files, nil
	}
	return r.convert(files, toStored)
}

// AsCheckedOut is the reverse of [Repo.AsStored]: it returns stored contents as git checkout would
// write them. A text that its declared encoding cannot hold is an [*EncodingError].
func (r *Repo) AsCheckedOut(files Contents) (Contents, error) {
	if r.top == "" || r.neverConverts(files) {
		return files, nil
	}
	return r.convert(files, toWorktree)
}

// EncodingError is a text that cannot be written in its file's working-tree-encoding.
type EncodingError struct{ Path string }

func (e *EncodingError) Error() string {
	return fmt.Sprintf("the text of %s does not fit its %s", e.Path, encodingAttribute)
}

// ModesNotOnDisk returns git's modes of those files whose own it does not go by: all of them
// under core.fileMode=false, and symbolic links that core.symlinks=false makes plain files of.
func (r *Repo) ModesNotOnDisk(paths ...string) (map[string]fs.FileMode, error) {
	const regular, symlink = fs.FileMode(Regular), fs.FileMode(Symlink)
	config, err := r.Config()
	if err != nil {
		return nil, err
	}
	hasModes, modesErr := config.Bool("core.fileMode", true)
	hasLinks, linksErr := config.Bool("core.symlinks", true)
	if err := errors.Join(modesErr, linksErr); err != nil || hasModes && hasLinks || len(paths) == 0 {
		return nil, err
	}
	modes := map[string]fs.FileMode{}
	for _, path := range paths {
		if !hasModes && r.innerRepository(path) == "" {
			modes[path] = regular
		}
	}
	entries, err := r.git(append([]string{"ls-files", "-z", "--stage", "--"}, paths...)...).records()
	for _, entry := range entries {
		var mode fs.FileMode
		if _, err := fmt.Sscanf(entry, "%o", &mode); err != nil {
			return nil, fmt.Errorf("read git's index: %w", err)
		}
		if _, path, _ := strings.Cut(entry, "\t"); mode == symlink && !hasLinks || mode != symlink && !hasModes {
			modes[path] = mode
		}
	}
	return modes, err
}

type direction int

const (
	toStored direction = iota
	toWorktree
)

// storesAsIs reports whether it is sure, without asking git, that storing the files changes none of them.
func (r *Repo) storesAsIs(files Contents) bool {
	for _, data := range files {
		if bytes.Contains(data, []byte("\r\n")) || bytes.Contains(data, []byte("$Id")) {
			return false
		}
	}
	return len(files) == 0 || !r.mayHaveAttribute(slices.Collect(maps.Keys(files)), encodingAttribute)
}

// neverConverts reports whether it is sure, without asking git, that nothing has it convert files at these paths.
func (r *Repo) neverConverts(files Contents) bool {
	config, err := r.Config()
	return len(files) == 0 || err == nil && !mayConvertAnyText(config) && !r.mayHaveAttribute(slices.Collect(maps.Keys(files)), conversionAttributes...)
}

func mayConvertAnyText(config Config) bool {
	on, notBoolean := config.Bool("core.autocrlf", false) // It can be "input" too.
	return on || notBoolean != nil
}

func (r *Repo) convert(files Contents, way direction) (Contents, error) {
	converted, err := perRepository(r, slices.Collect(maps.Keys(files)), func(dir string, paths []string) (map[string][]byte, error) {
		group := Contents{}
		for _, path := range paths {
			group[path] = files[dir+path]
		}
		if dir != "" {
			return r.inner(dir).convert(group, way)
		}
		rules, err := r.conversionRules(group, way)
		if err != nil {
			return nil, err
		}
		return rules.convert(group, slices.Sorted(maps.Keys(rules.attributes)), way)
	})
	if err != nil {
		return nil, err
	}
	all := maps.Clone(files)
	maps.Copy(all, converted)
	return all, nil
}

const encodingAttribute = "working-tree-encoding"

var conversionAttributes = []string{"text", "crlf", "eol", "ident", encodingAttribute}

// conversionRules are all that decides how git converts some files.
type conversionRules struct {
	format   objectFormat
	settings []string
	// attributes are those of each file that git may convert, as a line of .gitattributes would give them.
	attributes map[string]string
}

func (r *Repo) conversionRules(files Contents, way direction) (conversionRules, error) {
	rules := conversionRules{format: r.format, attributes: map[string]string{}}
	records, err := r.git("config", "--null", "--get-regexp", `^core\.(autocrlf|eol|checkroundtripencoding)$`).records()
	if err != nil && !isNoMatch(err) {
		return rules, err
	}
	var config Config
	for _, record := range records {
		rules.settings = append(rules.settings, strings.Replace(record, "\n", "=", 1))
		config.settings = append(config.settings, parseSetting(record))
	}
	paths := slices.Collect(maps.Keys(files))
	attributes, err := r.attributes(paths, conversionAttributes...)
	if err != nil {
		return rules, err
	}
	var detected []string // Git goes by their content to tell whether they are text.
	for _, path := range paths {
		its := attributes[path]
		if len(its) == 0 && !mayConvertAnyText(config) {
			continue
		}
		rules.attributes[path] = its.String()
		if way == toStored && its.textIsDetected() {
			detected = append(detected, path)
		}
	}
	// Git leaves the line ends of such a file alone once it has been added with CRLF.
	added, err := r.addedWithCRLF(detected)
	for _, path := range added {
		rules.attributes[path] += " -text"
	}
	return rules, err
}

func (r *Repo) addedWithCRLF(paths []string) (added []string, err error) {
	if len(paths) == 0 {
		return nil, nil
	}
	entries, err := r.git(append([]string{"ls-files", "-z", "--eol", "--"}, paths...)...).records()
	for _, entry := range entries {
		ends, path, _ := strings.Cut(entry, "\t")
		if (strings.HasPrefix(ends, "i/crlf") || strings.HasPrefix(ends, "i/mixed")) && slices.Contains(paths, path) {
			added = append(added, path)
		}
	}
	return added, err
}

// convert keeps a file that is not in its declared encoding from failing the others.
func (rules conversionRules) convert(files Contents, paths []string, way direction) (Contents, error) {
	if len(paths) == 0 {
		return Contents{}, nil
	}
	converted, err := rules.passThroughGit(files, paths, way)
	if !stderrHas(err, "failed to encode", "BOM is", "and back is not the same") {
		return converted, err
	}
	if len(paths) == 1 && way == toWorktree {
		return nil, &EncodingError{paths[0]}
	} else if len(paths) == 1 {
		return Contents{}, nil
	}
	converted = Contents{}
	for half := range slices.Chunk(paths, (len(paths)+1)/2) {
		done, err := rules.convert(files, half, way)
		if err != nil {
			return nil, err
		}
		maps.Copy(converted, done)
	}
	return converted, nil
}

// passThroughGit adds the files to a throwaway repository and checks them out
// again. The rules hold for one of the two steps, and the other converts nothing.
func (rules conversionRules) passThroughGit(files Contents, paths []string, way direction) (_ Contents, err error) {
	dir, err := os.MkdirTemp("", "git-ws-convert")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	scratch, err := newScratchRepo(dir, rules.format)
	if err != nil {
		return nil, err
	}
	const verbatim = "* -text -filter -ident !crlf !eol !" + encodingAttribute + "\n"
	converting := bytes.NewBufferString(verbatim + "* !text !ident\n")
	var names []byte
	for i, path := range paths {
		fmt.Fprintf(converting, "%d %s\n", i, rules.attributes[path])
		names = fmt.Appendf(names, "%d\n", i)
		if err := os.WriteFile(filepath.Join(dir, strconv.Itoa(i)), files[path], 0o600); err != nil {
			return nil, err
		}
	}
	attributes := map[direction][]byte{toStored: []byte(verbatim), toWorktree: []byte(verbatim)}
	attributes[way] = converting.Bytes()
	step := func(attributes []byte, c *command) error {
		if err := os.WriteFile(filepath.Join(scratch.gitDir, "info", "attributes"), attributes, 0o600); err != nil {
			return err
		}
		return c.withSettings(rules.settings...).withSettings("core.safecrlf=false", "core.looseCompression=0").
			withEnv("GIT_COMMON_DIR="+scratch.gitDir, "GIT_OBJECT_DIRECTORY="+scratch.objectDir,
				"GIT_INDEX_FILE="+filepath.Join(scratch.gitDir, "index")).run()
	}
	if err := step(attributes[toStored], scratch.git("update-index", "--add", "--stdin").withInput(names)); err != nil {
		return nil, err
	}
	var stderr strings.Builder
	checkout := scratch.git("checkout-index", "--all", "--prefix=out/")
	checkout.stderr = &stderr
	// Git writes a text that it cannot encode as it is, and says so without failing.
	if err := step(attributes[toWorktree], checkout); err != nil || strings.Contains(stderr.String(), "error: ") {
		return nil, errors.Join(&GitError{Command: checkout.args[0], Stderr: strings.TrimSpace(stderr.String())}, err)
	}
	converted := Contents{}
	for i, path := range paths {
		if converted[path], err = os.ReadFile(filepath.Join(dir, "out", strconv.Itoa(i))); err != nil {
			return nil, err
		}
	}
	return converted, nil
}

// newScratchRepo makes the least that git takes for a repository. The format decides what $Id$ expands to.
func newScratchRepo(dir string, format objectFormat) (*Repo, error) {
	gitDir := filepath.Join(dir, ".git")
	for _, name := range []string{"info", "objects", "refs"} {
		if err := os.MkdirAll(filepath.Join(gitDir, name), 0o700); err != nil {
			return nil, err
		}
	}
	config := ""
	if sha256, _ := objectFormatNamed("sha256"); format.size == sha256.size {
		config = "[core]\nrepositoryFormatVersion = 1\n[extensions]\nobjectFormat = sha256\n"
	}
	return &Repo{layout: layout{top: dir, gitDir: gitDir, objectDir: filepath.Join(gitDir, "objects")}}, errors.Join(
		os.WriteFile(filepath.Join(gitDir, "HEAD"), []byte("ref: refs/heads/main\n"), 0o600),
		os.WriteFile(filepath.Join(gitDir, "config"), []byte(config), 0o600))
}
