package cli

import (
	_ "embed"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
)

// Cobra's scripts complete git-ws. These join them to git's completion, for `git ws`.
var (
	//go:embed shell/git-ws.bash
	bashJoin string
	//go:embed shell/git-ws.zsh
	zshJoin string
	//go:embed shell/_git_ws
	zshWrapperJoin string
	//go:embed shell/git-ws.fish
	fishJoin string
)

func (a *app) completionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "completion bash|zsh|fish",
		Short: "Print a script that completes git ws in a shell",
		Long: `It completes commands, options, ids and names. An install puts these scripts in
place, so you need this only where a shell does not find them. In zsh, load it
after compinit.`,
		Example: `eval "$(git ws completion bash)"
eval "$(git ws completion zsh)"
git ws completion fish | source`,
		Args:              takes("the shell"),
		ValidArgsFunction: inOrder(completeWords("bash", "zsh", "fish")),
		RunE:              func(cmd *cobra.Command, args []string) error { return WriteCompletion(a.out, cmd.Root(), args[0]) },
	}
}

// WriteCompletion writes the script that completes `git ws` and git-ws in a shell.
func WriteCompletion(to io.Writer, root *cobra.Command, shell string) error {
	switch shell {
	case "bash":
		return errors.Join(root.GenBashCompletionV2(to, true), writeJoin(to, bashJoin))
	case "zsh":
		return writeZshCompletion(to, root)
	case "fish":
		return errors.Join(root.GenFishCompletion(to, true), writeJoin(to, fishJoin))
	}
	return wrongUsage("there is no completion for %q", shell)
}

func writeJoin(to io.Writer, join string) error {
	_, err := io.WriteString(to, "\n"+join)
	return err
}

func writeZshCompletion(to io.Writer, root *cobra.Command) error {
	// Under this name cobra's function is __git-ws, which leaves _git-ws for ours.
	renamed := &cobra.Command{Use: "_" + root.Name()}
	var script strings.Builder
	if err := renamed.GenZshCompletion(&script); err != nil {
		return err
	}
	_, functions, _ := strings.Cut(script.String(), "\n\n") // What comes before would register that name.
	_, err := fmt.Fprintf(to, "#compdef %s\n#description %s\n\n%s\n_git_ws() {\n%s}\n%s",
		root.Name(), root.Short, functions, zshWrapperJoin, zshJoin)
	return err
}
