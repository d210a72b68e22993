package gitstore

import (
	"crypto/sha256"
	"encoding/binary"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"
)

// Stamp differs after any change to what it was taken of. It is empty if that cannot be promised.
type Stamp string

// Combine returns a stamp of all the parts.
func Combine(parts ...Stamp) Stamp {
	if slices.Contains(parts, "") {
		return ""
	}
	all := make([]byte, 0, 256)
	for _, part := range parts {
		all = append(binary.AppendUvarint(all, uint64(len(part))), part...)
	}
	sum := sha256.Sum256(all)
	return Stamp(sum[:16])
}

// Stamper takes stamps from the times of files, and reads none. A file that has changed since
// just before the Stamper was made has no stamp. It is not safe for concurrent use.
//
// Stamps let a listing reuse where its places were found, which makes it several times as fast (docs/speed.md).
type Stamper struct {
	repo        *Repo
	since       time.Time
	files, dirs map[string]Stamp
	packs       *Stamp
}

// Stamper starts a batch of stamps.
func (r *Repo) Stamper() *Stamper {
	return &Stamper{repo: r, since: time.Now(), files: map[string]Stamp{}, dirs: map[string]Stamp{}}
}

// fileState differs after any change to a file, unless that falls in the same step of the file
// system's clock. The zero value is a file that is absent.
type fileState struct {
	inode   uint64
	size    int64
	changed time.Time
}

// clockStep is the most that the file system may have rounded the time by.
func (f fileState) clockStep() time.Duration {
	if f.changed.Nanosecond()%int(time.Millisecond) == 0 {
		return 2 * time.Second
	}
	return 20 * time.Millisecond
}

const absentStamp Stamp = "absent"

// Path stamps any file.
func (s *Stamper) Path(absolute string) Stamp { return stampFile(absolute, s.since) }

func stampFile(absolute string, since time.Time) Stamp {
	state, err := statFile(absolute)
	switch {
	case err != nil || since.Sub(state.changed) < state.clockStep():
		return ""
	case state == fileState{}:
		return absentStamp
	}
	stamp := binary.AppendUvarint(make([]byte, 0, 32), state.inode)
	return Stamp(binary.AppendVarint(binary.AppendVarint(stamp, state.size), state.changed.UnixNano()))
}

// File stamps a file of the project, given from the top, with the attributes by which git converts it.
// One that a bare repository or a sparse checkout does not have on disk goes by HEAD. Each file is looked at once.
func (s *Stamper) File(name string) Stamp {
	stamp, known := s.files[name]
	if !known {
		stamp = s.file(name)
		s.files[name] = stamp
	}
	return stamp
}

func (s *Stamper) file(name string) Stamp {
	r := s.repo
	if r.top == "" {
		return s.head()
	}
	if !filepath.IsLocal(name) {
		return ""
	}
	stamp := s.Path(filepath.Join(r.top, name))
	if stamp == absentStamp && r.isSparse() {
		return Combine(s.head(), s.Path(filepath.Join(r.gitDir, "index")))
	}
	return Combine(stamp, s.dir(path.Dir(name)))
}

func (s *Stamper) head() Stamp {
	head, err := s.repo.Head()
	if err != nil {
		return ""
	}
	return Combine(Stamp("HEAD "+head), s.packDir())
}

// dir stamps the attributes that hold in a directory. There is none for a link, which may come to lead anywhere.
func (s *Stamper) dir(name string) Stamp {
	stamp, known := s.dirs[name]
	if known {
		return stamp
	}
	absolute := filepath.Join(s.repo.top, name)
	parts := []Stamp{s.Path(filepath.Join(absolute, ".gitattributes"))}
	if name == "." {
		sources, known := s.repo.sharedAttributeSources()
		for _, source := range sources {
			parts = append(parts, Stamp(source), s.Path(source))
		}
		if !known {
			parts = append(parts, "")
		}
	} else if info, err := os.Lstat(absolute); isAbsent(err) || err == nil && info.Mode()&fs.ModeSymlink == 0 {
		parts = append(parts, s.dir(path.Dir(name)))
	} else {
		parts = append(parts, "")
	}
	s.dirs[name] = Combine(parts...)
	return s.dirs[name]
}

// Objects gives a stamp that differs once one of the objects has come into this clone, or any has come in a pack.
func (s *Stamper) Objects(hashes ...Hash) Stamp {
	parts := []Stamp{s.packDir()}
	for _, hash := range hashes {
		if s.repo.format.valid(hash) {
			parts = append(parts, s.Path(s.repo.loosePath(hash)))
		}
	}
	return Combine(parts...)
}

func (s *Stamper) packDir() Stamp {
	if s.packs == nil {
		s.packs = new(Stamp)
		if !s.repo.hasAlternates() {
			*s.packs = s.Path(s.repo.packs.dir)
		}
	}
	return *s.packs
}
