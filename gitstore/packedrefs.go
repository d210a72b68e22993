package gitstore

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sort"
	"strings"
)

func (r *Repo) packedRefsPath() string { return filepath.Join(r.refCommonDir, "packed-refs") }

// packedRefs returns the refs in packed-refs whose names start with prefix.
// Git replaces that file whole, so an open one never changes.
func (r *Repo) packedRefs(prefix string) (refs map[Ref]Hash, err error) {
	refs = map[Ref]Hash{}
	file, err := os.Open(r.packedRefsPath())
	if isAbsent(err) {
		return refs, nil
	}
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	packed := packedReader{file: io.NewSectionReader(file, 0, info.Size()), lines: bufio.NewReaderSize(nil, 512), format: r.format}
	sorted := packed.seekPrefix(prefix)
	for ref, hash := packed.next(); ref != ""; ref, hash = packed.next() {
		if strings.HasPrefix(string(ref), prefix) {
			refs[ref] = hash
		} else if sorted {
			break
		}
	}
	if packed.err != nil {
		return nil, fmt.Errorf("read %s: %w", file.Name(), packed.err)
	}
	return refs, nil
}

// packedReader reads packed-refs by the line, and keeps the first error.
type packedReader struct {
	file   *io.SectionReader
	lines  *bufio.Reader
	format objectFormat
	err    error
}

// seekPrefix bisects a sorted file, which can hold millions of refs, for the
// first name that is not below prefix. It goes to the start of any other file.
func (p *packedReader) seekPrefix(prefix string) (sorted bool) {
	p.seek(0)
	header := p.line()
	if !strings.HasPrefix(header, "# pack-refs with:") || !strings.Contains(header, " sorted") {
		p.seek(0)
		return false
	}
	afterLineAt := func(offset int) {
		p.seek(int64(offset))
		p.line()
	}
	afterLineAt(sort.Search(int(p.file.Size()), func(offset int) bool {
		afterLineAt(offset)
		ref, _ := p.next()
		return ref == "" || string(ref) >= prefix
	}))
	return true
}

func (p *packedReader) seek(offset int64) {
	p.lines.Reset(io.NewSectionReader(p.file, offset, p.file.Size()-offset))
}

// line is "" at the end of the file.
func (p *packedReader) line() string {
	line, err := p.lines.ReadString('\n')
	if p.err == nil && !errors.Is(err, io.EOF) {
		p.err = err
	}
	return line
}

// next returns the next ref, or "" at the end and after an error.
func (p *packedReader) next() (Ref, Hash) {
	for line := p.line(); line != "" && p.err == nil; line = p.line() {
		if line[0] == '#' || line[0] == '^' {
			continue
		}
		record, whole := strings.CutSuffix(line, "\n")
		hash, name, _ := strings.Cut(record, " ")
		if whole && name != "" && p.format.valid(Hash(hash)) {
			return Ref(name), Hash(hash)
		}
		p.err = fmt.Errorf("the line %q is damaged", line)
	}
	return "", ""
}
