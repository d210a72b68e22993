package cli

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// givenText is TEXT as it was given: the words, or stdin for "-".
func givenText(words []string) (string, error) {
	if len(words) == 1 && words[0] == "-" {
		text, err := readText(os.Stdin)
		return trimmed(text), err
	}
	return strings.Join(words, " "), nil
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

// draft is what the editor opens on.
type draft struct {
	// key tells it from the drafts for other commands and headings.
	key  string
	text string
	// guide is shown under the scissors line.
	guide []string
}

const scissors = "# ------------------------ >8 ------------------------"

func (d draft) template() string {
	lines := []string{d.text, scissors, "# Write above that line. The first line is the heading; no text cancels.", "#"}
	for _, line := range d.guide {
		lines = append(lines, "# "+view.Safe(line))
	}
	return strings.Join(lines, "\n") + "\n"
}

// withText calls use with TEXT. When there are no words it comes from the editor,
// and its file stays until use accepts it, so neither a refusal nor a hang-up loses it.
func (a *app) withText(words []string, start func() (draft, error), use func(text string) error) error {
	if len(words) > 0 {
		text, err := givenText(words)
		if err != nil {
			return err
		}
		return use(text)
	}
	if !isTerminal(os.Stdin) {
		return wrongUsage("TEXT is missing, and there is no terminal for an editor; give it as words, or give - to read stdin")
	}
	ws, err := a.workspace()
	if err != nil {
		return err
	}
	draft, err := start()
	if err != nil {
		return err
	}
	path, err := ws.DraftFile(draft.key)
	if err != nil {
		return err
	}

	editErr := a.edit(ws, path, draft)
	text, err := readDraft(path)
	switch {
	case err != nil:
		return errors.Join(editErr, err)
	case editErr != nil && (text == "" || text == draft.text):
		return errors.Join(editErr, os.Remove(path))
	case editErr != nil:
		err = editErr
	case text == "":
		return errors.Join(errors.New("the text is empty; nothing was written"), os.Remove(path))
	default:
		err = use(text)
	}
	if err != nil {
		return withHint(err, "Your text is kept in %s, and the same command opens it again.", path)
	}
	return os.Remove(path)
}

// edit opens git's editor on the draft that was left at path, or else on a new one.
func (a *app) edit(ws *workspace.Workspace, path string, start draft) error {
	_, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = os.WriteFile(path, []byte(start.template()), 0o600)
	}
	if err != nil {
		return err
	}
	return a.runEditor(ws, path)
}

func readDraft(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	text, err := readText(file)
	text, guide, _ := strings.Cut(text, scissors)
	for line := range strings.Lines(guide) {
		if strings.TrimSpace(line) != "" && !strings.HasPrefix(line, "#") { // It was typed below the line.
			text += line
		}
	}
	return trimmed(text), errors.Join(err, file.Close())
}

// draftOn starts a draft about a heading, with what was said on it as the guide.
func (a *app) draftOn(command string, id review.ID) (draft, review.Heading, error) {
	_, snapshot, err := a.read()
	if err != nil {
		return draft{}, review.Heading{}, err
	}
	heading, err := snapshot.Find(id)
	if err != nil {
		return draft{}, review.Heading{}, err
	}
	guide := slices.DeleteFunc(view.Words(heading.Top()), func(line string) bool { return line == "" })
	return draft{key: command + "-" + string(heading.ID()), guide: guide}, heading, nil
}
