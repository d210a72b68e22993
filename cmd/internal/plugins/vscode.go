package plugins

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"git-ws/cmd/internal/doctor/finding"
	"git-ws/cmd/internal/service"
	"git-ws/hooks/vscode"
)

const (
	// setupMark is in the version of an extension that setup installed, before the digest of its files.
	// So the editor's own list says whether it is setup's to replace, and whether it is up to date.
	setupMark   = "-setup-"
	editorLimit = time.Minute
)

// extension is the plug-in for VS Code and the editors made from it, whose own commands install it.
type extension struct{ sources fs.FS }

// installation is the extension in one editor.
type installation struct {
	vsix
	program string
	// found is "" if the editor does not have the extension.
	found, wanted string
}

func (i installation) isForeign() bool { return i.found != "" && !strings.Contains(i.found, setupMark) }

func (i installation) leftAlone() string {
	return fmt.Sprintf("%s has a version of the extension that setup did not install (%s), which is left as it is.", i.program, i.found)
}

// inEach calls act for each editor on the PATH. A failure of one does not keep it from the others.
func (e extension) inEach(ctx context.Context, act func(installation) (string, error)) (lines []string, failures error) {
	for _, program := range (vscode.Installer{}).Client().OnPath() {
		var line string
		current, err := e.inspect(ctx, program)
		if err == nil {
			line, err = act(current)
		}
		if err != nil {
			failures = errors.Join(failures, err)
		} else if line != "" {
			lines = append(lines, line)
		}
	}
	return lines, failures
}

func (e extension) inspect(ctx context.Context, program string) (installation, error) {
	built, err := readVSIX(e.sources)
	if err != nil {
		return installation{}, err
	}
	current := installation{vsix: built, program: program, wanted: built.Version + setupMark + built.files.digest()}
	list, err := current.run(ctx, "--list-extensions", "--show-versions")
	for listed := range strings.FieldsSeq(list) {
		if id, version, _ := strings.Cut(listed, "@"); strings.EqualFold(id, built.id()) {
			current.found = version
		}
	}
	return current, err
}

func (i installation) run(ctx context.Context, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, editorLimit)
	defer cancel()
	command := exec.CommandContext(ctx, i.program, args...)
	command.WaitDelay = time.Second
	said, err := command.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("`%s %s` failed (%w): %s", i.program, args[0], err, strings.Join(strings.Fields(string(said)), " "))
	}
	return string(said), nil
}

func (e extension) install(ctx context.Context) ([]string, error) {
	lines, err := e.inEach(ctx, func(i installation) (string, error) {
		switch {
		case i.isForeign():
			return i.leftAlone(), nil
		case i.found == i.wanted:
			return fmt.Sprintf("The extension was already up to date in %s.", i.program), nil
		}
		return fmt.Sprintf("The extension is installed in %s; reload its windows.", i.program), i.put(ctx)
	})
	if len(lines) == 0 && err == nil {
		client := vscode.Installer{}.Client()
		lines = []string{fmt.Sprintf("The extension is not installed: put %s (or %s) on the PATH, and run this again.",
			client.Program, strings.Join(client.Variants, ", "))}
	}
	return lines, err
}

func (i installation) put(ctx context.Context) error {
	packed, err := i.pack(i.wanted)
	if err != nil {
		return err
	}
	// An editor from a snap or a flatpak has a /tmp of its own.
	home, err := os.UserHomeDir()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp(home, "git-ws-setup-")
	if err != nil {
		return err
	}
	file := filepath.Join(dir, vsixName)
	if err = os.WriteFile(file, []byte(packed), 0o600); err == nil {
		_, err = i.run(ctx, "--install-extension", file, "--force")
	}
	return errors.Join(err, os.RemoveAll(dir))
}

func (e extension) remove(ctx context.Context) ([]string, error) {
	return e.inEach(ctx, func(i installation) (string, error) {
		switch {
		case i.isForeign():
			return i.leftAlone(), nil
		case i.found == "":
			return "", nil
		}
		_, err := i.run(ctx, "--uninstall-extension", i.id())
		return fmt.Sprintf("The extension is removed from %s, for every repository.", i.program), err
	})
}

func (e extension) check(ctx context.Context) (findings []finding.Finding) {
	const about = finding.Subject(service.VSCode)
	_, err := e.inEach(ctx, func(i installation) (string, error) {
		switch {
		case i.found == "":
		case i.isForeign():
			findings = append(findings, about.Note("the extension in %s is version %s, which setup did not install", i.program, i.found))
		case i.found == i.wanted:
			findings = append(findings, about.OK("the extension in %s is up to date", i.program))
		default:
			findings = append(findings, about.Fault("the extension in %s is out of date", i.program).WithFix("Run `git ws setup vscode` again, with the scope that you used."))
		}
		return "", nil
	})
	if err != nil {
		findings = append(findings, about.Note("cannot check the extension: %v", err))
	}
	return findings
}
