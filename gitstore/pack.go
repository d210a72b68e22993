package gitstore

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"os"
	"slices"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/packfile"
	gitbinary "github.com/go-git/go-git/v5/utils/binary"
)

// pack reads objects out of one pack file. It is not safe for concurrent use.
type pack struct {
	index *packIndex
	file  *os.File
	bases *deltaBases
}

// maxDeltaDepth is the longest chain that git makes. A longer one is a loop.
const maxDeltaDepth = 4095

var errUnusualEntry = errors.New("an entry that only git can read")

// openPack takes the path that a pack and its index share before their extensions.
func openPack(stem string, hashSize int, bases *deltaBases) (*pack, error) {
	index, err := openPackIndex(stem+".idx", hashSize)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(stem + ".pack")
	if err != nil {
		return nil, errors.Join(err, index.file.Close())
	}
	return &pack{index: index, file: file, bases: bases}, nil
}

func (p *pack) close() error { return errors.Join(p.index.file.Close(), p.file.Close()) }

// read follows the deltas at offset down to a whole object, and applies them to it.
func (p *pack) read(offset, limit int64) (object, error) {
	var deltas []delta
	for len(deltas) <= maxDeltaDepth {
		if base, kept := p.bases.objects[packOffset{p, offset}]; kept && len(deltas) > 0 {
			return p.applyDeltas(base, offset, deltas)
		}
		entry, err := p.entryAt(offset)
		if err != nil {
			return object{}, err
		}
		if !entry.kind.IsDelta() && len(deltas) == 0 {
			if err := checkSize(entry.size, limit); err != nil {
				return object{}, err
			}
		}
		// A small object can be a delta on a huge one, which git reads with less memory.
		if entry.size < 0 || entry.size > max(limit, maxMetadata) {
			break
		}
		data, err := p.inflate(entry)
		if err != nil {
			return object{}, err
		}
		if !entry.kind.IsDelta() {
			return p.applyDeltas(object{entry.kind, data}, offset, deltas)
		}
		if len(deltas) == 0 {
			if err := checkSize(deltaResultSize(data), limit); err != nil {
				return object{}, err
			}
		}
		deltas, offset = append(deltas, delta{offset, data}), entry.base
	}
	return object{}, errUnusualEntry
}

// delta is the instructions of the entry at an offset.
type delta struct {
	offset int64
	data   []byte
}

// packEntry is the header of an object in a pack.
type packEntry struct {
	kind plumbing.ObjectType
	size int64
	// data is the offset of the compressed content, and base that of the object which a delta applies to.
	data, base int64
}

// entryAt reads a header. Go-git's scanner would too, but it then takes a checksum
// of the content byte by byte, which doubles the time of reading an object.
func (p *pack) entryAt(offset int64) (packEntry, error) {
	var buffer [64]byte
	length, err := p.file.ReadAt(buffer[:], offset)
	if length == 0 {
		return packEntry{}, err
	}
	header := bytes.NewReader(buffer[1:length])
	entry := packEntry{kind: plumbing.ObjectType(buffer[0] >> 4 & 7), size: int64(buffer[0] & 15)}
	if more := buffer[0]&128 != 0; more {
		rest, err := binary.ReadUvarint(header)
		if err != nil {
			return packEntry{}, err
		}
		entry.size |= int64(rest << 4)
	}
	switch err = nil; entry.kind {
	case plumbing.OFSDeltaObject:
		entry.base, err = gitbinary.ReadVariableWidthInt(header)
		entry.base = offset - entry.base
	case plumbing.REFDeltaObject:
		name := make([]byte, p.index.hashSize)
		if _, err = io.ReadFull(header, name); err == nil {
			entry.base, err = p.index.offset(hashOf(name))
		}
	case plumbing.CommitObject, plumbing.TreeObject, plumbing.BlobObject, plumbing.TagObject:
	default:
		err = errUnusualEntry
	}
	entry.data = offset + int64(length-header.Len())
	return entry, err
}

func (p *pack) inflate(entry packEntry) ([]byte, error) {
	inflater, err := newInflater(io.NewSectionReader(p.file, entry.data, math.MaxInt64-entry.data))
	if err != nil {
		return nil, err
	}
	defer inflaters.Put(inflater)
	return readExactly(inflater, entry.size)
}

// deltaResultSize reads the second of the two sizes that a delta starts with.
func deltaResultSize(delta []byte) int64 {
	_, width := binary.Uvarint(delta)
	size, _ := binary.Uvarint(delta[max(width, 0):])
	return int64(size)
}

// applyDeltas starts from the object at offset.
func (p *pack) applyDeltas(base object, offset int64, deltas []delta) (object, error) {
	for _, delta := range slices.Backward(deltas) {
		p.bases.keep(packOffset{p, offset}, base)
		var err error
		if base.data, err = packfile.PatchDelta(base.data, delta.data); err != nil {
			return object{}, err
		}
		offset = delta.offset
	}
	return base, nil
}

// deltaBases are the objects that deltas were last applied to, in any pack. The versions of a file or a tree share them.
type deltaBases struct {
	objects map[packOffset]object
	size    int
}

type packOffset struct {
	pack   *pack
	offset int64
}

func (b *deltaBases) keep(at packOffset, base object) {
	const room = 4 << 20
	size := cap(base.data)
	if _, kept := b.objects[at]; kept || size > room {
		return
	}
	if b.size += size; b.objects == nil || b.size > room {
		b.objects, b.size = map[packOffset]object{}, size
	}
	b.objects[at] = base
}
