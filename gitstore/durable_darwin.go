package gitstore

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"syscall"
)

// writeOut hands a file to its drive, which may keep it in a cache. [os.File.Sync] would empty that too, which takes milliseconds.
func writeOut(file *os.File) error {
	for {
		if err := syscall.Fsync(int(file.Fd())); !errors.Is(err, syscall.EINTR) {
			return os.NewSyscallError("fsync", err)
		}
	}
}

// flushDrives empties the cache of each drive that has one of the paths. All that was written out to it is then on disk.
func flushDrives(paths ...string) error {
	var flushed []fs.FileInfo
	for _, path := range paths {
		info, err := os.Stat(path)
		if isAbsent(err) {
			continue
		} else if err != nil {
			return err
		}
		if slices.ContainsFunc(flushed, func(other fs.FileInfo) bool { return sameDevice(info, other) }) {
			continue
		}
		if err := syncPath(path, (*os.File).Sync); err != nil {
			return err
		}
		if exists(path) { // If it has gone meanwhile, it may not have been opened.
			flushed = append(flushed, info)
		}
	}
	return nil
}
