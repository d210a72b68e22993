package gitstore

import (
	"errors"
	"os"
	"slices"
	"syscall"
)

// This file puts things on disk. As with git's core.fsyncMethod=batch, that has two steps: writeOut
// for each file, and then flushDrives once for all of them. Each system has its own pair.

// syncPaths puts files, and the names in directories, on disk in one wait. It passes over what is gone, which git has packed.
func syncPaths(paths ...string) error {
	if !canSyncByPath {
		return nil
	}
	paths = slices.Compact(slices.Sorted(slices.Values(paths)))
	if err := inParallel(paths, func(path string) error { return syncPath(path, writeOut) }); err != nil {
		return err
	}
	return flushDrives(paths...)
}

func syncPath(path string, sync func(*os.File) error) error {
	file, err := os.Open(path)
	if isAbsent(err) {
		return nil
	} else if err != nil {
		return err
	}
	if err = sync(file); errors.Is(err, syscall.EINVAL) || errors.Is(err, errors.ErrUnsupported) {
		err = nil // This file system has no such step.
	}
	return errors.Join(err, file.Close())
}
