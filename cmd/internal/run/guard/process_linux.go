package guard

import (
	"os"
	"strconv"

	"golang.org/x/sys/unix"

	"git-ws/review/workspace"
)

// adoptOrphans makes this process the parent of every descendant that loses its own.
func adoptOrphans() error { return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

func processParents() (map[int]int, error) {
	entries, err := os.ReadDir("/proc")
	parents := map[int]int{}
	for _, entry := range entries {
		pid, notProcess := strconv.Atoi(entry.Name())
		if notProcess != nil {
			continue
		}
		if _, parent, ended := workspace.DescribeProcess(pid); ended == nil {
			parents[pid] = parent
		}
	}
	return parents, err
}
