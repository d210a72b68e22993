package guard

import "golang.org/x/sys/unix"

// adoptOrphans cannot be done here, so a process that has left both its parent and its group escapes.
func adoptOrphans() error { return nil }

func processParents() (map[int]int, error) {
	processes, err := unix.SysctlKinfoProcSlice("kern.proc.all")
	parents := map[int]int{}
	for _, process := range processes {
		if process.Proc.P_pid != 0 { // The kernel is its own parent.
			parents[int(process.Proc.P_pid)] = int(process.Eproc.Ppid)
		}
	}
	return parents, err
}
