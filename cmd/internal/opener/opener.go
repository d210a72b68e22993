// Package opener starts the user's own programs: git's editor, and the system's viewer for a file or a web address.
package opener

import (
	"fmt"
	"os/exec"
	"runtime"
)

// Open takes an address or an absolute path. It may return only when the viewer ends.
func Open(target string) error {
	cmd := exec.Command("xdg-open", target)
	switch runtime.GOOS {
	case "darwin":
		cmd = exec.Command("open", target)
	case "windows":
		cmd = exec.Command("rundll32", "url.dll,FileProtocolHandler", target)
	}
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s could not open %s: %w", cmd.Args[0], target, err)
	}
	return nil
}
