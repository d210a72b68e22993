package gitstore

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// packSet is the packs of one object directory. An open pack stays readable
// after git deletes it, so the directory is listed again only after a miss.
type packSet struct {
	dir      string
	hashSize int

	mu   sync.Mutex
	open map[string]*pack
	// last had the object that was found last. A history is mostly read from one pack after another.
	last  *pack
	bases deltaBases
}

func (s *packSet) read(hash Hash, limit int64) (object, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p, offset, err := s.locate(hash)
	if err != nil {
		return object{}, err
	}
	return p.read(offset, limit)
}

func (s *packSet) has(hash Hash) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, _, err := s.locate(hash)
	return err == nil
}

func (s *packSet) locate(hash Hash) (*pack, int64, error) {
	if s.last != nil {
		if offset, err := s.last.index.offset(hash); err == nil {
			return s.last, offset, nil
		}
	}
	for listed := false; ; listed = true {
		for _, p := range s.open {
			if offset, err := p.index.offset(hash); !errors.Is(err, ErrNotFound) {
				s.last = p
				return p, offset, err
			}
		}
		if listed {
			return nil, 0, ErrNotFound
		}
		if err := s.refresh(); err != nil {
			return nil, 0, err
		}
	}
}

// withPrefix returns names that start with the prefix: at least two if there are that many.
func (s *packSet) withPrefix(prefix string) ([]Hash, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.refresh(); err != nil {
		return nil, err
	}
	var all []Hash
	for _, p := range s.open {
		found, _, err := p.index.search(prefix)
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}

// refresh opens the packs that are new, and closes those that are gone.
func (s *packSet) refresh() error {
	entries, err := os.ReadDir(s.dir)
	if err != nil && !isAbsent(err) {
		return err
	}
	var errs []error
	gone := maps.Clone(s.open)
	for _, entry := range entries {
		stem, isIndex := strings.CutSuffix(entry.Name(), ".idx")
		if !isIndex {
			continue
		}
		delete(gone, stem)
		if s.open[stem] != nil {
			continue
		}
		if p, err := openPack(filepath.Join(s.dir, stem), s.hashSize, &s.bases); err == nil {
			s.open[stem] = p
		} else if !isAbsent(err) { // If it is, it has just been merged into another.
			errs = append(errs, err)
		}
	}
	return errors.Join(append(errs, s.forget(gone))...)
}

func (s *packSet) forget(packs map[string]*pack) (err error) {
	s.last = nil
	for stem, p := range packs {
		err = errors.Join(err, p.close())
		delete(s.open, stem)
	}
	return err
}

func (s *packSet) close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.forget(s.open)
}
