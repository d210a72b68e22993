//go:build !darwin

package gitstore

import "os"

// writeOut puts a file on disk. Not every file system here has a cheaper step that a later
// sync of another file would complete, so files are synced side by side, and share their wait.
func writeOut(file *os.File) error { return file.Sync() }

// flushDrives has nothing left to do.
func flushDrives(...string) error { return nil }
