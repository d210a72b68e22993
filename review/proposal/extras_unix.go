//go:build linux || darwin

package proposal

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// contentAttributes are those that the kernel derives from the content.
var contentAttributes = []string{"security.ima", "security.evm"}

func extrasOf(file *os.File) (*extras, error) {
	fd := int(file.Fd())
	var stat unix.Stat_t
	if err := unix.Fstat(fd, &stat); err != nil {
		return nil, err
	}
	found := &extras{User: int(stat.Uid), Group: int(stat.Gid), Attributes: map[string][]byte{}}
	names, err := sized(func(into []byte) (int, error) { return unix.Flistxattr(fd, into) })
	if err != nil && !errors.Is(err, errors.ErrUnsupported) {
		return nil, fmt.Errorf("list the attributes of %s: %w", file.Name(), err)
	}
	for name := range strings.SplitSeq(string(names), "\x00") {
		if name == "" || slices.Contains(contentAttributes, name) {
			continue
		}
		if found.Attributes[name], err = sized(func(into []byte) (int, error) { return unix.Fgetxattr(fd, name, into) }); err != nil {
			return nil, fmt.Errorf("read the attribute %s of %s: %w", name, file.Name(), err)
		}
	}
	return found, nil
}

// sized makes a system call that, given no buffer, says how large a one it needs.
func sized(call func(into []byte) (int, error)) ([]byte, error) {
	size, err := call(nil)
	if err != nil || size == 0 {
		return nil, err
	}
	buffer := make([]byte, size)
	if size, err = call(buffer); err != nil {
		return nil, err
	}
	return buffer[:size], nil
}

// giveTo gives a new file as much as it may of the extras, in place of those that it has from its directory.
func (e *extras) giveTo(file *os.File) error {
	if e == nil {
		return nil
	}
	has, err := extrasOf(file)
	if err != nil {
		return err
	}
	var failures []error
	note := func(what string, err error) {
		if err != nil {
			failures = append(failures, fmt.Errorf("its %s (%w)", what, err))
		}
	}
	fd := int(file.Fd())
	if has.Group != e.Group {
		note("group", unix.Fchown(fd, -1, e.Group))
	}
	if has.User != e.User {
		note("owner", unix.Fchown(fd, e.User, -1))
	}
	for name := range has.Attributes {
		if _, wanted := e.Attributes[name]; !wanted && strings.HasPrefix(name, "system.") {
			note("permissions", unix.Fremovexattr(fd, name))
		}
	}
	// An ACL, in system.*, can take away the right to set those in user.*.
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(e.Attributes))) {
		if value, found := has.Attributes[name]; !found || !bytes.Equal(value, e.Attributes[name]) {
			note("attribute "+name, unix.Fsetxattr(fd, name, e.Attributes[name], 0))
		}
	}
	return errors.Join(failures...)
}

func hasOtherNames(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return !ok || stat.Nlink > 1
}
