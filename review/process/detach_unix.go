//go:build unix

package process

import "syscall"

// Detached keeps a child alive when its parent's process group or terminal is ended.
func Detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
