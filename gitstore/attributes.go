package gitstore

import (
	"bytes"
	"cmp"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// fileAttributes are the attributes that a file has, each "set", "unset" or a value.
type fileAttributes map[string]string

// String spells them as .gitattributes does.
func (a fileAttributes) String() string {
	var words []string
	for _, name := range slices.Sorted(maps.Keys(a)) {
		switch value := a[name]; value {
		case "set":
			words = append(words, name)
		case "unset":
			words = append(words, "-"+name)
		default:
			words = append(words, name+"="+value)
		}
	}
	return strings.Join(words, " ")
}

// textIsDetected reports whether nothing says outright that the file is text, or that it is not.
func (a fileAttributes) textIsDetected() bool {
	text := cmp.Or(a["text"], a["crlf"])
	return text == "auto" || text == "" && a["eol"] != "lf" && a["eol"] != "crlf"
}

// attributes asks git for some attributes of files that lie in no inner repository.
func (r *Repo) attributes(files []string, names ...string) (map[string]fileAttributes, error) {
	ask := r.checkAttr(names...)
	r.skipIndex(ask, files)
	return r.askAttributes(ask, files)
}

func (r *Repo) checkAttr(names ...string) *command {
	return r.git(append([]string{"check-attr", "-z", "--stdin"}, names...)...).withEnv("GIT_FLUSH=0") // Or it makes a write for each file.
}

func (*Repo) askAttributes(ask *command, files []string) (map[string]fileAttributes, error) {
	fields, err := ask.withInput([]byte(strings.Join(files, "\x00") + "\x00")).records()
	found := map[string]fileAttributes{}
	for ; len(fields) >= 3; fields = fields[3:] {
		file, name, value := fields[0], fields[1], fields[2]
		if value == "unspecified" {
			continue
		}
		if found[file] == nil {
			found[file] = fileAttributes{}
		}
		found[file][name] = value
	}
	return found, err
}

// mayHaveAttribute is false if none of the places where git looks for the files' attributes has one of the names in it.
func (r *Repo) mayHaveAttribute(files []string, names ...string) bool {
	sources, known := r.attributeSources(files)
	return !known || slices.ContainsFunc(sources, func(source string) bool {
		info, err := os.Stat(source)
		if err != nil || !info.Mode().IsRegular() {
			return !isAbsent(err)
		}
		content, err := os.ReadFile(source)
		return err != nil || slices.ContainsFunc(names, func(name string) bool { return bytes.Contains(content, []byte(name)) })
	})
}

// attributeSources lists the files from which git reads the attributes of others, if it reads only from files.
func (r *Repo) attributeSources(files []string) (sources []string, known bool) {
	sources, known = r.sharedAttributeSources()
	if _, onDisk := r.headIfIndexUnneeded(files); !known || !onDisk {
		return nil, false
	}
	for _, file := range files {
		if r.innerRepository(file) != "" {
			return nil, false
		}
	}
	for _, file := range attributeFilesAbove(files) {
		sources = append(sources, filepath.Join(r.top, file))
	}
	return sources, true
}

// attributeFilesAbove lists, once each, the paths at which a .gitattributes would bear on the files.
func attributeFilesAbove(files []string) (above []string) {
	for _, file := range files {
		for dir := file; dir != path.Dir(dir); {
			dir = path.Dir(dir)
			above = append(above, path.Join(dir, ".gitattributes"))
		}
	}
	slices.Sort(above)
	return slices.Compact(above)
}

// sharedAttributeSources lists those that hold for every file.
func (r *Repo) sharedAttributeSources() (sources []string, known bool) {
	config, configErr := r.Config()
	program, programErr := exec.LookPath("git")
	if configErr != nil || programErr != nil || config.Get("attr.tree") != "" || os.Getenv("GIT_ATTR_SOURCE") != "" {
		return nil, false
	}
	home := os.Getenv("HOME")
	users := cmp.Or(config.Get("core.attributesFile"), filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), home+"/.config"), "git", "attributes"))
	if rest, inHome := strings.CutPrefix(users, "~/"); inHome {
		users = filepath.Join(home, rest)
	}
	sources = []string{users, "/etc/gitattributes", filepath.Join(program, "../../etc/gitattributes"), filepath.Join(r.commonDir, "info", "attributes")}
	return sources, filepath.IsAbs(users)
}

// skipIndex keeps git from loading the index, which is slow in a large
// repository, if it would use it only to find the attributes of the files.
func (r *Repo) skipIndex(c *command, files []string) {
	if _, ok := r.headIfIndexUnneeded(files); ok {
		c.withEnv("GIT_INDEX_FILE=" + r.localPath("no-index"))
	}
}

// headIfIndexUnneeded returns HEAD, if git can tell the attributes of the files without the index.
func (r *Repo) headIfIndexUnneeded(files []string) (Hash, bool) {
	// An inner repository has no objects to look in, and a sparse one has attributes that are not on disk.
	if len(files) == 0 || r.top == "" || r.packs == nil || r.isSparse() {
		return "", false
	}
	head, err := r.Head()
	return head, err == nil && head != "" && !r.lacksAttributes(head, files)
}

// lacksAttributes reports whether a committed .gitattributes above the files may
// be gone from the working tree. Git then reads the one in the index.
func (r *Repo) lacksAttributes(head Hash, files []string) bool {
	trees, replaces := r.Trees(), r.mayReplace()
	return slices.ContainsFunc(attributeFilesAbove(files), func(attributes string) bool {
		if exists(filepath.Join(r.top, attributes)) {
			return false
		}
		committed, err := trees.BlobAt(head, attributes)
		return committed != "" || err != nil || replaces
	})
}
