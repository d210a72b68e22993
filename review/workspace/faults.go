package workspace

import (
	"errors"
	"fmt"
	"os"
	"time"
)

const (
	faultLog      = "faults.log"
	faultLogLimit = 256 << 10
)

// FaultLog is the file that [Repo.LogFault] writes.
func (r *Repo) FaultLog() string { return r.state.Path(faultLog) }

// LogFault keeps a failure of a process that nobody watches. The log starts afresh when it is full.
func (r *Repo) LogFault(fault string) error {
	return r.state.Locked(faultLog, func() error {
		flags := os.O_WRONLY | os.O_APPEND
		if info, err := os.Stat(r.FaultLog()); err == nil && info.Size() > faultLogLimit {
			flags |= os.O_TRUNC
		}
		log, err := r.state.OpenFile(r.FaultLog(), flags)
		if err != nil {
			return err
		}
		_, err = fmt.Fprintln(log, time.Now().UTC().Format(time.RFC3339), fault)
		return errors.Join(err, log.Close())
	})
}
