package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// writeArchive packs files alone, with no owner. With entries for directories,
// unpacking it into a prefix would change the modes of those that are there.
func writeArchive(dir, file string) error {
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipped)
	tree := os.DirFS(dir)
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		content, err := fs.ReadFile(tree, name)
		if err != nil {
			return err
		}
		header := &tar.Header{Name: path.Join(filepath.Base(dir), name), Mode: 0o644, Size: info.Size(), ModTime: info.ModTime()}
		if path.Dir(name) == "bin" {
			header.Mode = 0o755
		}
		if err := archive.WriteHeader(header); err != nil {
			return err
		}
		_, err = archive.Write(content)
		return err
	})
	if err := errors.Join(err, archive.Close(), zipped.Close()); err != nil {
		return err
	}
	return writeFile(file, packed.Bytes())
}

func printSums(files []string) error {
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		if _, err := fmt.Printf("%x  %s\n", sha256.Sum256(content), filepath.Base(file)); err != nil {
			return err
		}
	}
	return nil
}
