package gitstore

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/klauspost/compress/zlib"
)

func (r *Repo) loosePath(hash Hash) string {
	return filepath.Join(r.objectDir, string(hash[:2]), string(hash[2:]))
}

func (r *Repo) readLoose(hash Hash, limit int64) (o object, err error) {
	file, err := os.Open(r.loosePath(hash))
	if err != nil {
		return object{}, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	inflater, err := newInflater(file)
	if err != nil {
		return object{}, err
	}
	defer inflaters.Put(inflater)
	const longestHeader = 32
	content := bufio.NewReaderSize(inflater, longestHeader)
	header, err := content.ReadSlice(0)
	if err != nil {
		return object{}, err
	}
	kind, size, err := parseObjectHeader(string(header[:len(header)-1]), limit)
	if err != nil {
		return object{}, err
	}
	data, err := readExactly(content, size)
	return object{kind, data}, err
}

// inflater is a zlib reader with its buffer. Fresh memory for them is most of
// the cost of reading a small object, so they are reused.
type inflater struct {
	io.Reader
	buffer *bufio.Reader
}

var inflaters sync.Pool

func newInflater(stream io.Reader) (*inflater, error) {
	if used, found := inflaters.Get().(*inflater); found {
		used.buffer.Reset(stream)
		return used, used.Reader.(zlib.Resetter).Reset(used.buffer, nil)
	}
	buffer := bufio.NewReaderSize(stream, 16<<10)
	reader, err := zlib.NewReader(buffer)
	return &inflater{reader, buffer}, err
}

// readExactly reads a stream of a known size to its end, where zlib checks its sum.
func readExactly(stream io.Reader, size int64) ([]byte, error) {
	data := make([]byte, size)
	if _, err := io.ReadFull(stream, data); err != nil {
		return nil, err
	}
	if _, err := io.ReadFull(stream, make([]byte, 1)); !errors.Is(err, io.EOF) {
		return nil, errors.Join(fmt.Errorf("the content does not end after %d bytes", size), err)
	}
	return data, nil
}

// writeLoose stores objects, and returns the directories to sync for their names to be on disk.
// None has its name before its content is on disk, so a crash leaves none that is torn. An
// object that exists is written anew, which keeps a concurrent git prune from taking it.
func (r *Repo) writeLoose(objects []hashedObject) (dirs []string, _ error) {
	shared, err := r.sharing()
	if err != nil {
		return nil, err
	}
	var lines strings.Builder
	temporary := map[Hash]string{}
	for _, o := range objects {
		dir := filepath.Dir(r.loosePath(o.hash))
		dirs = append(dirs, dir)
		if !exists(dir) {
			if err := shared.makeDir(dir); err != nil && !errors.Is(err, fs.ErrNotExist) { // Git's housekeeping may remove it again at once.
				return nil, err
			}
			dirs = append(dirs, r.objectDir)
		}
		lines.WriteString(journalLine(o.hash, len(o.data)))
		// Git prunes files of this name that a killed process left.
		temporary[o.hash] = filepath.Join(dir, uniqueName("tmp_obj_"))
	}
	err = inParallel(objects, func(o hashedObject) error { return writeDeflated(shared, temporary[o.hash], o.object) })
	if err == nil {
		err = flushDrives(r.objectDir)
	}
	for _, o := range objects {
		if err == nil {
			err = os.Rename(temporary[o.hash], r.loosePath(o.hash))
		}
		if err != nil {
			err = errors.Join(err, removeIfPresent(temporary[o.hash]))
		}
	}
	if err != nil {
		return nil, err
	}
	_ = r.journal(journalName, lines.String()) // The objects are stored, and git gc packs them if we do not.
	return dirs, nil
}

func writeDeflated(shared sharing, path string, o object) error {
	file, err := shared.create(path, 0o444, func(dir string) error {
		if err := shared.makeDir(dir); err != nil {
			return err
		}
		return syncPaths(filepath.Dir(dir))
	})
	if err != nil {
		return err
	}
	if err = deflate(file, o); err == nil {
		err = writeOut(file)
	}
	return errors.Join(err, file.Close())
}

// compressAbove is the size up to which time matters more than space. Even the
// fastest compression is a fifth of a write's time, and packing compresses anew.
const compressAbove = 256 << 10

// deflate keeps no copy of the object: fresh memory costs more than a few more writes.
func deflate(to io.Writer, o object) error {
	level := zlib.NoCompression
	if len(o.data) > compressAbove {
		level = zlib.BestSpeed
	}
	out := bufio.NewWriter(to)
	deflater, err := zlib.NewWriterLevel(out, level)
	if err != nil {
		return err
	}
	_, headerErr := deflater.Write(o.header())
	_, dataErr := deflater.Write(o.data)
	return cmp.Or(headerErr, dataErr, deflater.Close(), out.Flush())
}
