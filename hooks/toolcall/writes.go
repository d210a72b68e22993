package toolcall

import (
	"slices"
	"strings"
)

// Writes reports whether the call plainly changes a working tree. What a
// program such as make does of its own accord is not seen.
func (c Call) Writes(site Site) bool {
	return c.Edits() && len(c.Paths) == 0 || slices.ContainsFunc(c.written(site), site.inTree)
}

// written returns the full paths of what the call plainly changes.
func (c Call) written(site Site) []string {
	if c.Edits() {
		return c.paths(site)
	}
	if c.Tool != Bash {
		return nil
	}
	script := c.script(site)
	paths := script.written
	for _, cmd := range script.commands {
		for _, word := range cmd.targets() {
			paths = append(paths, cmd.path(word))
		}
	}
	return paths
}

// targets returns the words that name what a command writes. One that needs
// files and names none gets them from xargs, and is taken to write here.
func (c command) targets() []string {
	args := parseArguments(c.args, "")
	switch c.program {
	case "tee":
		return args.operands
	case "rm", "rmdir", "unlink", "mv":
		return orWorkingDir(c.files())
	case "touch", "mkdir", "truncate":
		return orWorkingDir(parseArguments(c.args, "-m --mode -s --size -r --reference -d --date -t").operands)
	case "chmod", "chown":
		if len(args.operands) > 1 {
			return args.operands[1:]
		}
		return orWorkingDir(args.operands)
	case "cp", "ln", "install":
		if dirs := parseArguments(c.args, "-t --target-directory").values("-t --target-directory"); len(dirs) > 0 {
			return dirs
		}
		return last(args.operands)
	case "rsync":
		return when(!args.has("-n --dry-run"), last(args.operands))
	case "sed":
		return when(parseArguments(c.args, "-e -f").has("-i --in-place"), orWorkingDir(c.files()))
	case "perl":
		return when(parseLeading(c.args, "-e -E -M -I").has("-i"), orWorkingDir(c.files()))
	case "gofmt", "goimports", "prettier":
		return when(slices.Contains(c.args, "-w") || args.has("--write"), orWorkingDir(args.operands))
	case "patch":
		args = parseArguments(c.args, "-d --directory -i --input -p")
		return when(!args.has("--dry-run"), orWorkingDir(append(args.values("-d --directory"), args.operands[:min(1, len(args.operands))]...)))
	case "apply_patch":
		return orWorkingDir(nil)
	case "find":
		return when(slices.Contains(c.args, "-delete"), c.files())
	case "curl":
		return slices.DeleteFunc(parseArguments(c.args, "-o --output -X -H -d").values("-o --output"), func(file string) bool { return file == "-" })
	case "dd":
		for _, arg := range c.args {
			if file, found := strings.CutPrefix(arg, "of="); found {
				return []string{file}
			}
		}
	case "git":
		sub, _ := c.git()
		return when(sub.changesCheckout(), []string{sub.dir})
	}
	return nil
}

// changesCheckout reports whether a subcommand of git changes files, and not only the index or a ref.
func (c command) changesCheckout() bool {
	args := parseArguments(c.args, "-m --message -F")
	switch c.program {
	case "apply":
		return !args.has("--cached") && (args.has("--apply") || !args.has("--check --stat --numstat --summary"))
	case "stash":
		action, _ := shift(args.operands)
		return action != "list" && action != "show"
	case "rm", "mv", "clean":
		return !args.has("-n --dry-run --cached")
	case "reset":
		return args.has("--hard --merge --keep")
	case "restore":
		return args.has("-W --worktree") || !args.has("-S --staged")
	case "checkout", "switch":
		// A new branch with no start point leaves every file as it is.
		const creates = "-b -B -c -C --create --force-create"
		args = parseArguments(c.args, creates)
		onlyBranches := len(args.operands) == 0 && len(args.options) == 1 && args.has(creates)
		return !onlyBranches && !args.has("--help -h")
	default:
		return wordSet("am cherry-pick merge pull rebase revert").has(c.program) &&
			!args.has("--dry-run --help -h")
	}
}

func last(words []string) []string { return words[max(0, len(words)-1):] }

func when(writes bool, files []string) []string {
	if !writes {
		return nil
	}
	return files
}
