package workspace

import "golang.org/x/sys/unix"

// DescribeProcess gives the name and the parent of a process.
func DescribeProcess(pid int) (name string, parent int, err error) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return "", 0, err
	}
	return unix.ByteSliceToString(info.Proc.P_comm[:]), int(info.Eproc.Ppid), nil
}
