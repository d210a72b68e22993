package plugins

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"git-ws/cmd/internal/service"
)

func emacs(sources fs.FS) folder {
	return folder{
		sources: sources, editor: service.Emacs, title: "Emacs", complete: completePackage,
		// With no version in its name, a line of the user's that names it outlives an update.
		dir: func(home string) string { return filepath.Join(emacsUserDir(home), "elpa", "git-ws") },
		nextSteps: func(dir string) []string {
			return []string{
				"Restart Emacs, and run M-x git-ws in a repository. To see questions in your files from the start, add to your init file: (global-git-ws-mode)",
				fmt.Sprintf("If package.el is off, as with Doom or straight.el, add to your configuration: (load %q nil t)", filepath.Join(dir, "git-ws-autoloads")),
			}
		},
	}
}

// emacsUserDir chooses as Emacs does when it starts.
func emacsUserDir(home string) string {
	exists := func(path string) bool {
		_, err := os.Stat(path)
		return err == nil
	}
	classic, xdg := filepath.Join(home, ".emacs.d"), filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "emacs")
	if exists(xdg) && !exists(classic) && !exists(filepath.Join(home, ".emacs")) {
		return xdg
	}
	return classic
}

const generatedLisp = ";;; Made by git ws setup  -*- no-byte-compile: t; lexical-binding: t -*-\n"

// completePackage adds the description and the autoloads by which package.el knows a package.
func completePackage(files Files) error {
	header := func(pattern string) string {
		if match := regexp.MustCompile(`(?m)^;+ ` + pattern).FindStringSubmatch(files["git-ws.el"]); match != nil {
			return match[1]
		}
		return ""
	}
	version := header(`Version: *(\S+)`)
	if version == "" {
		return errors.New("git-ws.el has no Version header")
	}
	autoloads := []string{generatedLisp, "(add-to-list 'load-path (directory-file-name (file-name-directory load-file-name)))\n"}
	for _, name := range files.names() {
		if library, isLisp := strings.CutSuffix(name, ".el"); isLisp {
			autoloads = append(autoloads, autoloadsOf(library, files[name]))
		}
	}
	files["git-ws-autoloads.el"] = strings.Join(autoloads, "") + "(provide 'git-ws-autoloads)\n"
	files["git-ws-pkg.el"] = generatedLisp + fmt.Sprintf("(define-package \"git-ws\" %q %q '%s)\n",
		version, header(`git-ws\.el --- (.*?) *(?:-\*-|$)`), cmp.Or(header(`Package-Requires: *(.+)`), "()"))
	return nil
}

// autoloadsOf declares the functions that are marked ;;;###autoload, and copies any other form that is.
// It relies on the convention that only a top-level form has a parenthesis in the first column.
func autoloadsOf(library, source string) string {
	var out strings.Builder
	definition := regexp.MustCompile(`^\((?:cl-)?(defun|define-[a-z-]+-mode) +([^\s()]+)`)
	for _, marked := range strings.Split(source, "\n;;;###autoload")[1:] {
		form, _, _ := strings.Cut(strings.TrimSpace(marked), "\n(")
		match := definition.FindStringSubmatch(form)
		if match == nil {
			fmt.Fprintln(&out, form)
			continue
		}
		interactive := "nil"
		if match[1] != "defun" || strings.Contains(form, "(interactive") {
			interactive = "t"
		}
		fmt.Fprintf(&out, "(autoload '%s %q nil %s)\n", match[2], library, interactive)
		if match[1] == "define-globalized-minor-mode" || strings.Contains(form, ":global t") {
			// Customize can then turn the mode on before its file is loaded.
			fmt.Fprintf(&out, "(defvar %[1]s nil)\n(custom-autoload '%[1]s %[2]q nil)\n", match[2], library)
		}
	}
	return out.String()
}
