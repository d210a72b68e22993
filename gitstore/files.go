package gitstore

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"unicode"
)

// isAbsent reports whether err says that no file has the name.
func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.EISDIR)
}

// exists reports whether there is, or may be, something at the path.
func exists(path string) bool {
	_, err := os.Lstat(path)
	return !isAbsent(err)
}

// SameFile reports whether two paths lead to one file that exists.
func SameFile(one, other string) bool {
	first, firstErr := os.Stat(one)
	second, secondErr := os.Stat(other)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

func removeIfPresent(path string) error {
	if err := os.Remove(path); !isAbsent(err) {
		return err
	}
	return nil
}

// namesIn lists the names with a prefix in a directory, which may be absent.
func namesIn(dir, prefix string) (names []string, _ error) {
	entries, err := os.ReadDir(dir)
	if isAbsent(err) {
		return nil, nil
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

// resolvePath takes a relative path from dir. It leaves ".." for the file
// system to follow, since what comes before it may be a symbolic link.
func resolvePath(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return dir + string(filepath.Separator) + path
}

// uniqueName is for temporary files that get the user's umask, which [os.CreateTemp]'s do not.
func uniqueName(prefix string) string { return prefix + strconv.FormatUint(rand.Uint64(), 36) }

// inParallel does the work for every item at once, so that waits for the disk overlap.
func inParallel[T any](items []T, work func(T) error) error {
	const atOnce = 16
	errs := make([]error, len(items))
	var group sync.WaitGroup
	share := func(first int) {
		for i := first; i < len(items); i += atOnce {
			errs[i] = work(items[i])
		}
	}
	for first := 1; first < min(atOnce, len(items)); first++ {
		group.Go(func() { share(first) })
	}
	share(0)
	group.Wait()
	return errors.Join(errs...)
}

// FoldName is a file's name as the most lenient file system would read it: macOS passes over
// case and invisible characters, and Windows over streams and trailing dots and spaces.
func FoldName(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
	name, _, _ = strings.Cut(name, ":")
	return strings.TrimRight(name, ". ")
}

// IsUnderDotGit reports whether some file system would take a part of the path for ".git".
func IsUnderDotGit(path string) bool {
	parts := strings.FieldsFunc(path, func(r rune) bool { return r == '/' || r == '\\' })
	return slices.ContainsFunc(parts, func(part string) bool { return FoldName(part) == ".git" || FoldName(part) == "git~1" })
}
