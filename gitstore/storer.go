package gitstore

import (
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// maxStorerReads is about the number of commits that can be read in the time it takes to ask git.
const maxStorerReads = 128

var errUnsure = errors.New("only git can answer this")

// Storer has the methods of go-git's storer interfaces that resolving and walking
// need. It serves one question, and notes whatever could make go-git's answer differ
// from git's, since go-git ignores many errors. It is not safe for concurrent use.
type Storer struct {
	repo  *Repo
	reads int
	// meanings counts the refs and the abbreviated hashes that matched. Go-git prefers the hash, and git the ref.
	meanings int
	unsure   bool
}

// Storer returns a storer for one question.
func (r *Repo) Storer() *Storer { return &Storer{repo: r} }

// Sure reports whether git would give the answer that go-git has worked out from this storer.
func (s *Storer) Sure() bool { return !s.unsure && s.meanings <= 1 }

func (s *Storer) giveUp() error {
	s.unsure = true
	return errUnsure
}

// EncodedObject reads a commit or a tag.
func (s *Storer) EncodedObject(kind plumbing.ObjectType, hash plumbing.Hash) (plumbing.EncodedObject, error) {
	if s.reads++; s.reads > maxStorerReads {
		return nil, s.giveUp()
	}
	o, err := s.repo.readLocal(hashOf(hash[:]), maxMetadata)
	if err != nil || o.kind != plumbing.CommitObject && o.kind != plumbing.TagObject {
		return nil, s.giveUp()
	}
	if kind != plumbing.AnyObject && kind != o.kind {
		return nil, plumbing.ErrObjectNotFound
	}
	encoded := new(plumbing.MemoryObject)
	encoded.SetType(o.kind)
	_, err = encoded.Write(o.data)
	return encoded, err
}

// Reference reads a ref, and follows it if it is symbolic.
func (s *Storer) Reference(name plumbing.ReferenceName) (*plumbing.Reference, error) {
	r, ref := s.repo, Ref(name)
	if ref.check() != nil {
		isFile := func(dir string) bool { return exists(filepath.Join(dir, string(ref))) }
		if slices.ContainsFunc([]string{r.gitDir, r.commonDir, r.refDir}, isFile) || strings.HasPrefix(string(ref), "main-worktree/") {
			return nil, s.giveUp() // It may be like FETCH_HEAD, or another worktree's ref.
		}
		return nil, plumbing.ErrReferenceNotFound
	}
	hash, err := r.ReadRef(ref)
	if err != nil {
		return nil, s.giveUp()
	}
	if hash == "" {
		return nil, plumbing.ErrReferenceNotFound
	}
	s.meanings++
	return plumbing.NewHashReference(name, plumbing.NewHash(string(hash))), nil
}

// HashesWithPrefix finds the objects that an abbreviated hash may name. Git takes none of under four digits.
func (s *Storer) HashesWithPrefix(raw []byte) (found []plumbing.Hash, _ error) {
	if len(raw) < 2 {
		return nil, nil
	}
	prefix := hex.EncodeToString(raw)
	hashes, packedErr := s.repo.packs.withPrefix(prefix)
	loose, looseErr := namesIn(filepath.Join(s.repo.objectDir, prefix[:2]), prefix[2:])
	if packedErr != nil || looseErr != nil || s.repo.hasAlternates() {
		return nil, s.giveUp()
	}
	for _, name := range loose {
		hashes = append(hashes, Hash(prefix[:2]+name))
	}
	for _, hash := range slices.Compact(hashes) {
		s.meanings++
		found = append(found, plumbing.NewHash(string(hash)))
	}
	return found, nil
}

// suitsGoGit reports whether go-git can read the history, and would see the parents that git sees.
func (r *Repo) suitsGoGit() bool {
	return r.format.size == len(plumbing.ZeroHash) && r.fileRefs && !r.IsShallow() && !r.mayReplace() &&
		os.Getenv("GIT_SHALLOW_FILE") == "" && os.Getenv("GIT_GRAFT_FILE") == "" && !exists(filepath.Join(r.commonDir, "info", "grafts"))
}

// mayReplace reports whether git could show one object in place of another.
func (r *Repo) mayReplace() bool {
	replacements, err := r.Refs("refs/replace/")
	return err != nil || len(replacements) > 0 || os.Getenv("GIT_REPLACE_REF_BASE") != ""
}
