package process

import (
	"strings"

	"golang.org/x/sys/unix"
)

func find(id int) (Process, error) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", id)
	if err != nil {
		return Process{}, err
	}
	return describe(info), nil
}

func describe(info *unix.KinfoProc) Process {
	return Process{ID: int(info.Proc.P_pid), Parent: int(info.Eproc.Ppid), Name: unix.ByteSliceToString(info.Proc.P_comm[:])}
}

// All returns every process.
func All() (all []Process, _ error) {
	infos, err := unix.SysctlKinfoProcSlice("kern.proc.all")
	for _, info := range infos {
		if info.Proc.P_pid != 0 { // The kernel is its own parent.
			all = append(all, describe(&info))
		}
	}
	return all, err
}

// Words returns the words that the process was started with: here its path and its environment too.
func (p Process) Words() ([]string, error) {
	line, err := unix.SysctlRaw("kern.procargs2", p.ID)
	return strings.Split(string(line), "\x00"), err
}
