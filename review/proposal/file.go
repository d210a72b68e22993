package proposal

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"runtime"
	"syscall"
)

// diskFile is a file on disk at one moment. The zero value is no file. Journals hold it, so its fields keep their names.
type diskFile struct {
	Exists bool
	// Mode is its permissions. Those of a New file are yet to be narrowed by the umask.
	Mode fs.FileMode
	New  bool
	Data []byte
	// Extras is nil where they are not known.
	Extras *extras
}

// extras are what a file has beside its content and its mode. On Linux, an ACL is one of the attributes.
type extras struct {
	User, Group int
	Attributes  map[string][]byte
}

const permissions = fs.ModePerm | fs.ModeSetuid | fs.ModeSetgid | fs.ModeSticky

func (v diskFile) isExecutable() bool { return v.Mode&0o100 != 0 }

// withExecutable sets the execute bits wherever reading is allowed, or clears them.
func (v diskFile) withExecutable(executable bool) diskFile {
	switch {
	case executable == v.isExecutable():
	case executable:
		v.Mode |= v.Mode&0o444>>2 | 0o100
	default:
		v.Mode &^= 0o111
	}
	return v
}

// inRoot runs do on a directory that no path can lead out of.
func inRoot(dir string, do func(*os.Root) error) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	return closeAfter(root, do(root))
}

// closeAfter closes something, and returns err unchanged unless closing fails too.
func closeAfter(open io.Closer, err error) error {
	if closeErr := open.Close(); closeErr != nil {
		return errors.Join(err, closeErr)
	}
	return err
}

// read returns a regular file that no symbolic link leads to.
func read(root *os.Root, name string) (diskFile, error) {
	var info fs.FileInfo
	for _, part := range pathPrefixes(name) {
		var err error
		switch info, err = root.Lstat(part); {
		case errors.Is(err, fs.ErrNotExist):
			return diskFile{}, nil
		case errors.Is(err, syscall.ENAMETOOLONG):
			return diskFile{}, faultf("%q is too long a name.", name)
		case err != nil:
			return diskFile{}, err
		case info.Mode()&fs.ModeSymlink != 0:
			return diskFile{}, linkFault(part)
		case part != name && !info.IsDir():
			return diskFile{}, faultf("%q is a file, so there can be no %q.", part, name)
		}
	}
	switch {
	case !info.Mode().IsRegular():
		return diskFile{}, faultf("%q is not a regular file.", name)
	case info.Size() > MaxFileSize:
		return diskFile{}, tooLarge(name)
	}
	file, err := root.Open(name)
	if err != nil {
		return diskFile{}, err
	}
	found := diskFile{Exists: true, Mode: info.Mode() & permissions}
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err = data.ReadFrom(file); err == nil {
		found.Data = data.Bytes()
		found.Extras, err = extrasOf(file)
	}
	return found, closeAfter(file, err)
}

func linkFault(name string) error {
	return faultf("%q is a symbolic link, and a proposal never goes through one.", name)
}

// pathPrefixes returns the directories that lead to a file, outermost first, and then the file.
func pathPrefixes(name string) []string {
	if dir := path.Dir(name); dir != "." {
		return append(pathPrefixes(dir), name)
	}
	return []string{name}
}

func stagedName(name string) string {
	return path.Join(path.Dir(name), fmt.Sprintf(".git-ws-%.8x", sha256.Sum256([]byte(name))))
}

// copiedName is where a file's whole content is kept while it is written in place.
func copiedName(name string) string { return stagedName(name) + "-copy" }

// staged is a file's next version, ready beside it.
type staged struct {
	name    string
	exists  bool
	inPlace bool
	// loses is why the file will not have the owner or an attribute that it should, if it will not.
	loses error
}

// stage writes a version beside its file, to be renamed over it. If a new file cannot be given
// all that the old one has, the content is to be copied into the old one instead.
func stage(root *os.Root, name string, v diskFile) (staged, error) {
	next := staged{name: name, exists: v.Exists}
	if !v.Exists {
		return next, nil
	}
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return next, err
	}
	mode := fs.FileMode(0o600)
	if v.New {
		mode = v.Mode
	}
	file, err := root.OpenFile(stagedName(name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return next, err
	}
	if _, err = file.Write(v.Data); err == nil && !v.New {
		next.loses = v.Extras.giveTo(file)
		switch seesACL := runtime.GOOS == "linux"; { // Only Linux shows an ACL as an attribute.
		case (next.loses != nil || !seesACL) && canOverwrite(root, name, v.Mode):
			next.inPlace, next.loses = true, nil
		case next.loses == nil:
			err = chmod(file, v.Mode)
		default:
			err = chmod(file, v.Mode.Perm()) // It must not run as another user than it did.
		}
	}
	if err == nil && len(v.Data) >= largeFile {
		err = file.Sync() // The journal does not have all that it replaces.
	}
	return next, closeAfter(file, err)
}

// chmod spares a file system that has one mode for all files, and refuses to set any.
func chmod(file *os.File, mode fs.FileMode) error {
	if info, err := file.Stat(); err != nil || info.Mode()&permissions == mode {
		return err
	}
	return file.Chmod(mode)
}

// canOverwrite is false for a file with other names, which git leaves with the old content.
func canOverwrite(root *os.Root, name string, mode fs.FileMode) bool {
	file, err := root.OpenFile(name, os.O_WRONLY, 0)
	if err != nil {
		return false
	}
	info, err := file.Stat()
	// A write clears the bits that set the user and the group.
	return closeAfter(file, err) == nil && info.Mode() == mode && mode == mode.Perm() && !hasOtherNames(info)
}

func (s staged) replace(root *os.Root) error {
	switch {
	case !s.exists:
		return remove(root, s.name)
	case !s.inPlace:
		return root.Rename(stagedName(s.name), s.name)
	}
	if err := root.Rename(stagedName(s.name), copiedName(s.name)); err != nil {
		return err
	}
	return overwrite(root, s.name)
}

func overwrite(root *os.Root, name string) error {
	data, err := root.ReadFile(copiedName(name))
	if err == nil {
		err = root.WriteFile(name, data, 0o600)
	}
	if err != nil {
		return err
	}
	return root.Remove(copiedName(name))
}

// finishOverwrite makes a file whole whose writing in place was cut short, unless it has been edited since.
func finishOverwrite(root *os.Root, name string) error {
	whole, err := read(root, copiedName(name))
	if err != nil || !whole.Exists {
		return err
	}
	part, err := read(root, name)
	if err != nil {
		return err
	}
	if part.Exists && bytes.HasPrefix(whole.Data, part.Data) {
		return overwrite(root, name)
	}
	return root.Remove(copiedName(name))
}

func remove(root *os.Root, name string) error {
	if _, err := root.Lstat(name); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return root.Remove(name)
}
