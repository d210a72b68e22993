package gitstore

import (
	"encoding/binary"
	"errors"
	"os"
	"slices"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/packfile"
)

// pack reads objects out of one pack file. It is not safe for concurrent use.
type pack struct {
	index   *packIndex
	file    *os.File
	scanner *packfile.Scanner
}

// maxDeltaDepth is the longest chain that git makes. A longer one is a loop.
const maxDeltaDepth = 4095

var errUnusualDelta = errors.New("a delta that only git can resolve")

// openPack takes the path that a pack and its index share before their extensions.
func openPack(stem string, hashSize int) (*pack, error) {
	index, err := openPackIndex(stem+".idx", hashSize)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(stem + ".pack")
	if err != nil {
		return nil, errors.Join(err, index.file.Close())
	}
	return &pack{index: index, file: file}, nil
}

func (p *pack) close() error { return errors.Join(p.index.file.Close(), p.file.Close()) }

// read follows the deltas at offset down to a whole object, and applies them to it.
func (p *pack) read(offset, limit int64) (object, error) {
	if p.scanner == nil {
		p.scanner = packfile.NewScanner(p.file)
	}
	var deltas [][]byte
	for len(deltas) <= maxDeltaDepth {
		header, err := p.scanner.SeekObjectHeader(offset)
		if err != nil {
			return object{}, err
		}
		if header.Type.IsDelta() {
			if offset, err = p.baseOffset(header); err != nil {
				return object{}, err
			}
		} else if len(deltas) == 0 {
			if err := checkSize(header.Length, limit); err != nil {
				return object{}, err
			}
		}
		// A small object can be a delta on a huge one, which git reads with less memory.
		if header.Length > max(limit, maxMetadata) {
			break
		}
		data, err := p.inflate(header.Length)
		if err != nil {
			return object{}, err
		}
		if !header.Type.IsDelta() {
			return applyDeltas(object{header.Type, data}, deltas)
		}
		if len(deltas) == 0 {
			if err := checkSize(deltaResultSize(data), limit); err != nil {
				return object{}, err
			}
		}
		deltas = append(deltas, data)
	}
	return object{}, errUnusualDelta
}

func (p *pack) baseOffset(delta *packfile.ObjectHeader) (int64, error) {
	if delta.Type == plumbing.OFSDeltaObject {
		return delta.OffsetReference, nil
	}
	// The scanner reads a base's name as SHA-1, whatever the repository uses.
	if p.index.hashSize != int64(len(delta.Reference)) {
		return 0, errUnusualDelta
	}
	return p.index.offset(Hash(delta.Reference.String()))
}

func (p *pack) inflate(size int64) ([]byte, error) {
	stream, err := p.scanner.ReadObject()
	if err != nil {
		return nil, err
	}
	data, err := readExactly(stream, size)
	return data, errors.Join(err, stream.Close())
}

// deltaResultSize reads the second of the two sizes that a delta starts with.
func deltaResultSize(delta []byte) int64 {
	_, width := binary.Uvarint(delta)
	size, _ := binary.Uvarint(delta[max(width, 0):])
	return int64(size)
}

func applyDeltas(base object, deltas [][]byte) (object, error) {
	for _, delta := range slices.Backward(deltas) {
		var err error
		if base.data, err = packfile.PatchDelta(base.data, delta); err != nil {
			return object{}, err
		}
	}
	return base, nil
}
