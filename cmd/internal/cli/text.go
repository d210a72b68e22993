package cli

import (
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"git-ws/review"
)

// givenText is TEXT as it was given: the words, or stdin for "-".
func givenText(words []string) (string, error) {
	if len(words) == 1 && words[0] == "-" {
		text, err := readText(os.Stdin)
		return trimmed(text), err
	}
	return strings.Join(words, " "), nil
}

// withTextOption lets TEXT also follow -m, as in git commit. It stands after that many other arguments.
func withTextOption(cmd *cobra.Command, after int) *cobra.Command {
	text, run := cmd.Flags().StringP("message", "m", "", "another way to give the `TEXT`"), cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !cmd.Flags().Changed("message") {
			return run(cmd, args)
		} else if len(args) > after {
			return wrongUsage("there is text both with and without -m; put all of it in one pair of quotes")
		}
		return run(cmd, append(args, *text))
	}
	return cmd
}

// readText reads text as any editor saves it. It stops once the text is sure to be over the limit, however it is spelled.
func readText(from io.Reader) (string, error) {
	const widestByte, markAndLastEnd = 4, 4 // A line end takes four bytes as CRLF in UTF-16.
	const most = widestByte * (review.MaxTextSize + markAndLastEnd)
	data, err := io.ReadAll(io.LimitReader(from, most))
	if len(data) == most {
		return "", review.ErrTextTooLarge
	}
	return review.PlainText(string(data)), err
}

// trimmed is a text without the blank lines around it, or the blanks that end its first line, which is a title.
func trimmed(text string) string {
	lines := strings.Split(text, "\n")
	for len(lines) > 1 && strings.TrimSpace(lines[0]) == "" {
		lines = lines[1:]
	}
	for len(lines) > 1 && strings.TrimSpace(lines[len(lines)-1]) == "" {
		lines = lines[:len(lines)-1]
	}
	lines[0] = strings.TrimRight(lines[0], " \t")
	return strings.Join(lines, "\n")
}

// openInput opens a file that the user has named, or stdin for "-".
func (a *app) openInput(name string) (io.ReadCloser, error) {
	if name == "-" {
		return io.NopCloser(os.Stdin), nil
	}
	return os.Open(a.path(name))
}
