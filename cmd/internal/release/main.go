// Release makes what is installed beside the binaries, and packs it, for the Makefile.
// It is linked into neither binary.
//
//	release share DIR VERSION   writes the man pages, the completion scripts and the plug-ins under DIR
//	release archive DIR FILE    packs DIR, under its own name, as a .tar.gz
//	release sums FILE...        prints checksums, as sha256sum does
package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"git-ws/cmd/internal/cli"
	"git-ws/cmd/internal/plugins"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	switch {
	case len(args) == 3 && args[0] == "share":
		return errors.Join(writeManPages(filepath.Join(args[1], "man", "man1"), args[2]), writeCompletions(args[1]),
			writePlugins(filepath.Join(args[1], "git-ws", "editors")))
	case len(args) == 3 && args[0] == "archive":
		return writeArchive(args[1], args[2])
	case len(args) > 1 && args[0] == "sums":
		return printSums(args[1:])
	}
	return errors.New("usage: release share DIR VERSION | archive DIR FILE | sums FILES")
}

func writeCompletions(share string) error {
	for shell, path := range map[string]string{
		"bash": "bash-completion/completions/git-ws",
		"zsh":  "zsh/site-functions/_git-ws",
		"fish": "fish/vendor_completions.d/git-ws.fish",
	} {
		var script bytes.Buffer
		if err := cli.WriteCompletion(&script, cli.Commands(), shell); err != nil {
			return err
		}
		if err := writeFile(filepath.Join(share, path), script.Bytes()); err != nil {
			return err
		}
	}
	return nil
}

func writePlugins(dir string) error {
	files, err := plugins.Packaged()
	if err != nil {
		return err
	}
	for name, content := range files {
		if err := writeFile(filepath.Join(dir, filepath.FromSlash(name)), []byte(content)); err != nil {
			return err
		}
	}
	return nil
}

func writeFile(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o644)
}
