package writers

import (
	"errors"
	"os"
	"path/filepath"

	"git-ws/review/internal/local"
	"git-ws/review/userstate"
)

// awayFile exists while the user is away. It is outside every repository, since one switch serves them all.
func awayFile() (path string, found bool) {
	dir, err := userstate.Dir()
	return filepath.Join(dir, "away"), err == nil
}

// Away reports whether the user has said that nobody is there to answer a prompt.
func Away() (bool, error) {
	path, found := awayFile()
	if !found {
		return false, nil
	}
	_, err := os.Stat(path)
	return err == nil, local.UnlessMissing(err)
}

// SetAway switches away on or off, for all of this user's repositories.
func SetAway(away bool) error {
	if err := MakeAwayDir(); err != nil {
		return err
	}
	path, _ := awayFile()
	if !away {
		return local.UnlessMissing(os.Remove(path))
	}
	return os.WriteFile(path, nil, 0o666)
}

// MakeAwayDir makes the directory of the away switch, so that a watcher can see the switch being set.
func MakeAwayDir() error {
	path, found := awayFile()
	if !found {
		return errors.New("there is no home directory to keep the away switch in; set HOME or XDG_STATE_HOME")
	}
	return os.MkdirAll(filepath.Dir(path), 0o777)
}
