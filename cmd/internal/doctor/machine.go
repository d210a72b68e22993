package doctor

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"git-ws/cmd/internal/doctor/finding"
	"git-ws/cmd/internal/service"
	"git-ws/gitstore"
	"git-ws/hooks/install"
	"git-ws/review/workspace"
)

const reinstall = "Install both programs again, as `make install` does."

func checkGit(context.Context, service.Doctor) []finding.Finding {
	const (
		git                    finding.Subject = "git"
		leastMajor, leastMinor                 = 2, 31
	)
	var major, minor int
	version, err := gitstore.Version()
	if err == nil {
		_, err = fmt.Sscanf(version, "%d.%d", &major, &minor)
	}
	var found finding.Finding
	switch {
	case err != nil:
		found = git.Fault("its version is not known: %v", err)
	case slices.Compare([]int{major, minor}, []int{leastMajor, leastMinor}) < 0:
		found = git.Fault("version %s is too old", version)
	default:
		return []finding.Finding{git.OK("version %s", version)}
	}
	return []finding.Finding{found.WithFix("Install git %d.%d or later.", leastMajor, leastMinor)}
}

// checkPrograms looks at the git-ws that git, and a shared set-up, would start.
func checkPrograms(ctx context.Context, opts service.Doctor) []finding.Finding {
	const programs finding.Subject = "install"
	onPath, err := exec.LookPath(install.Program)
	if err != nil {
		return []finding.Finding{programs.Fault("%s is not on the PATH", install.Program).
			WithFix("Add %s to the PATH.", filepath.Dir(opts.Site.Binary))}
	}
	binary, err := filepath.EvalSymlinks(onPath)
	if err != nil {
		return []finding.Finding{programs.Fault("%v", err).WithFix(reinstall)}
	}
	for _, program := range []string{binary, filepath.Join(filepath.Dir(binary), install.Program+"--serve")} {
		output, err := run(exec.CommandContext(ctx, program, "version"))
		if err != nil {
			return []finding.Finding{programs.Fault("%v", err).WithFix(reinstall)}
		}
		if version := strings.TrimPrefix(output, "git ws version "); version != opts.Version {
			return []finding.Finding{programs.Fault("%s is version %s, and this is %s", program, version, opts.Version).
				WithFix("Delete the one that you do not want, or put %s first on the PATH.", filepath.Dir(opts.Site.Binary))}
		}
	}
	return []finding.Finding{programs.OK("both programs are version %s, in %s", opts.Version, filepath.Dir(binary))}
}

// run returns what a program prints, or an error with its complaint.
func run(command *exec.Cmd) (string, error) {
	output, err := command.Output()
	if exit, exited := errors.AsType[*exec.ExitError](err); exited {
		err = fmt.Errorf("%s: %w: %s", strings.Join(command.Args, " "), err, strings.TrimSpace(string(exit.Stderr)))
	}
	return strings.TrimSpace(string(output)), err
}

func checkIdentity(_ context.Context, opts service.Doctor) []finding.Finding {
	const identity finding.Subject = "identity"
	if opts.Site.Repo == nil {
		return []finding.Finding{identity.Note("not checked outside a repository").WithFix("Run `git ws doctor` in one.")}
	}
	person, err := opts.Site.Repo.Identity()
	if errors.Is(err, gitstore.ErrNoIdentity) {
		return []finding.Finding{identity.Fault("%v", gitstore.ErrNoIdentity).WithFix("Set user.name and user.email with `git config --global`.")}
	} else if err != nil {
		return []finding.Finding{identity.Fault("%v", err).WithFix("Mend your git settings; `git config --list --show-origin` shows them.")}
	}
	return []finding.Finding{identity.OK("%s <%s>", person.Name, person.Email)}
}

// checkFaultLog brings up the failures of hooks, which clients mostly hide.
func checkFaultLog(_ context.Context, opts service.Doctor) []finding.Finding {
	const log finding.Subject = "log"
	return inRepo(opts, log, func(repo *workspace.Repo) ([]finding.Finding, error) {
		info, err := os.Stat(repo.FaultLog())
		if errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		note := log.Note("a hook last failed here at %s", info.ModTime().Format(time.DateTime))
		return []finding.Finding{note.WithFix("Read %s, then delete it.", repo.FaultLog())}, nil
	})
}
