package gitstore

import (
	"crypto"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	githash "github.com/go-git/go-git/v5/plumbing/hash"
)

// objectFormat is the hash function that names a repository's objects.
type objectFormat struct {
	size    int
	newHash func() hash.Hash
}

func objectFormatNamed(name string) (format objectFormat, known bool) {
	switch name {
	case "sha1":
		// Like git's, this SHA-1 detects collision attacks.
		return objectFormat{crypto.SHA1.Size(), func() hash.Hash { return githash.New(crypto.SHA1) }}, true
	case "sha256":
		return objectFormat{sha256.Size, sha256.New}, true
	}
	return objectFormat{}, false
}

func (f objectFormat) valid(hash Hash) bool { return len(hash) == 2*f.size && isHex(string(hash)) }

func (f objectFormat) sum(o object) Hash {
	digest := f.newHash()
	digest.Write(o.header())
	digest.Write(o.data)
	return hashOf(digest.Sum(nil))
}

// object is the content of a git object.
type object struct {
	kind plumbing.ObjectType
	data []byte
}

func (o object) header() []byte { return fmt.Appendf(nil, "%s %d\x00", o.kind, len(o.data)) }

func hashOf(raw []byte) Hash { return Hash(hex.EncodeToString(raw)) }

func isHex(text string) bool { return strings.Trim(text, "0123456789abcdef") == "" }

// HashBlob is the name that content has as a blob. Nothing is written.
func (r *Repo) HashBlob(content []byte) Hash {
	return r.format.sum(object{plumbing.BlobObject, content})
}

// EmptyTree is the name of the tree with no files, which every repository has.
func (r *Repo) EmptyTree() Hash { return r.format.sum(object{kind: plumbing.TreeObject}) }
