package editing

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"git-ws/review"
)

// endLine closes each version of a watched file, so that a save shows whether it is whole. It never
// reaches the workspace. It is a heading, or Org would fold, move and cut it with the last question.
const endLine = "* COMMENT End of the workspace: type above this line"

var errBeingWritten = errors.New("another program is still writing the file")

// save is a watched file as it was read.
type save struct {
	text string
	// closed means that the system has vouched that no program is writing it.
	closed bool
}

// readSave reads a file, unless the system says that an editor is halfway through writing it.
func (m *Mirror) readSave(path string) (_ save, err error) {
	file, size, err := openSave(path)
	if err != nil {
		return save{}, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	closed, err := m.isClosed(file)
	if err != nil {
		return save{}, err
	}
	text, err := readAll(file, size)
	return save{text, closed}, err
}

// openSave refuses, unread, a file that is sure to be over the limit whatever its line ends.
func openSave(path string) (_ *os.File, size int64, _ error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, 0, err
	case !info.Mode().IsRegular():
		return nil, 0, fmt.Errorf("%s is not a plain file; give the path of one", path)
	case info.Size() > 2*review.MaxFileSize:
		return nil, 0, review.ErrTooLarge
	}
	file, err := os.Open(path)
	return file, info.Size(), err
}

func readFile(path string) (string, error) {
	file, size, err := openSave(path)
	if err != nil {
		return "", err
	}
	text, err := readAll(file, size)
	return text, errors.Join(err, file.Close())
}

// readAll holds the text in memory only once, if it has the size that is expected.
func readAll(file io.Reader, size int64) (string, error) {
	var text strings.Builder
	text.Grow(int(size))
	_, err := io.Copy(&text, file)
	return text.String(), err
}

func (s save) isBlank() bool { return strings.TrimSpace(review.PlainText(s.text)) == "" }

// isEmptied tells a file that a user has emptied from one that an editor has only begun to save.
func (s save) isEmptied() bool { return s.closed && s.isBlank() }

// whole returns the text without its end line, or refuses one that may be cut off.
func (s save) whole(text string, loaded version) (string, error) {
	var rest strings.Builder
	found, isLast := false, false
	for line := range strings.Lines(text) {
		if trimmed := strings.TrimSpace(line); trimmed == endLine {
			found, isLast = true, true
		} else {
			isLast = isLast && trimmed == ""
			rest.WriteString(line)
		}
	}
	switch {
	case isLast, s.closed && (found || !loaded.HasEnd):
		return rest.String(), nil
	case found:
		return "", fmt.Errorf("the file has text below the line %q, where it may be cut off; move that line to the end", endLine)
	}
	return "", errCutOff
}

var errCutOff = fmt.Errorf("the file seems to be cut off; if all of it is there, end it with the line %q, or delete it for a new one", endLine)
