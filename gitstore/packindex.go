package gitstore

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"sort"
	"strconv"
	"strings"
)

// packIndex searches a version 2 .idx file where it lies. Loading one whole
// takes longer than everything else that a command does.
//
// The file is a header, 256 running counts by first byte, the sorted names,
// their checksums, their offsets, and the offsets that need more than 31 bits.
type packIndex struct {
	file     *os.File
	hashSize int64
	head     [indexNames]byte
}

const (
	indexHeader = "\xfftOc\x00\x00\x00\x02"
	indexNames  = 8 + 256*4
)

func openPackIndex(path string, hashSize int) (*packIndex, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	index := &packIndex{file: file, hashSize: int64(hashSize)}
	if _, err := file.ReadAt(index.head[:], 0); err != nil || string(index.head[:len(indexHeader)]) != indexHeader {
		return nil, errors.Join(fmt.Errorf("%s is not a version 2 pack index", path), err, file.Close())
	}
	return index, nil
}

// below is the number of names whose first byte is less than b.
func (x *packIndex) below(b int) int64 {
	if b == 0 {
		return 0
	}
	return int64(binary.BigEndian.Uint32(x.head[len(indexHeader)+4*(b-1):]))
}

// search returns up to two names that start with a prefix of two or more
// digits, which is enough to tell whether it is unique, and the first one's position.
func (x *packIndex) search(prefix string) (found []Hash, position int64, err error) {
	first, err := strconv.ParseUint(prefix[:2], 16, 8)
	if err != nil {
		return nil, 0, err
	}
	raw := make([]byte, x.hashSize)
	nameAt := func(position int64) string {
		if _, readErr := x.file.ReadAt(raw, indexNames+position*x.hashSize); readErr != nil {
			err = readErr
		}
		return string(hashOf(raw))
	}
	start, end := x.below(int(first)), x.below(int(first)+1)
	position = start + int64(sort.Search(int(end-start), func(i int) bool { return nameAt(start+int64(i)) >= prefix }))
	for at := position; at < min(end, position+2); at++ {
		if name := nameAt(at); strings.HasPrefix(name, prefix) {
			found = append(found, Hash(name))
		}
	}
	return found, position, err
}

// offset returns where an object starts in the pack, or [ErrNotFound].
func (x *packIndex) offset(hash Hash) (int64, error) {
	found, position, err := x.search(string(hash))
	if err != nil {
		return 0, err
	}
	if len(found) == 0 {
		return 0, ErrNotFound
	}
	count := x.below(256)
	offsets := indexNames + count*(x.hashSize+4)
	var raw [8]byte
	if _, err := x.file.ReadAt(raw[:4], offsets+4*position); err != nil {
		return 0, err
	}
	const large = 1 << 31
	offset := int64(binary.BigEndian.Uint32(raw[:]))
	if offset < large {
		return offset, nil
	}
	_, err = x.file.ReadAt(raw[:], offsets+4*count+8*(offset-large))
	return int64(binary.BigEndian.Uint64(raw[:])), err
}
