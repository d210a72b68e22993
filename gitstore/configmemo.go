package gitstore

import (
	"slices"
	"time"
)

// configMemo is a snapshot that this process has found current, with how its files looked just before.
// One write needs the configuration half a dozen times, and a look at a file costs far less than reading it.
type configMemo struct {
	config  Config
	context string
	sources []string
	looks   []fileLook
}

// fileLook differs after any change to a file, unless that falls in the same step of the file
// system's clock. The zero value is a file that is absent.
type fileLook struct {
	inode   uint64
	size    int64
	changed time.Time
}

// newConfigMemo is nil if a source is so new that it could change again and look the same.
func newConfigMemo(config Config, sources []string, context string) *configMemo {
	memo := &configMemo{config: config, context: context, sources: sources}
	for _, path := range sources {
		look, err := lookAt(path)
		if err != nil || time.Since(look.changed) < look.clockStep() {
			return nil
		}
		memo.looks = append(memo.looks, look)
	}
	return memo
}

// clockStep is the most that the file system may have rounded the time by.
func (l fileLook) clockStep() time.Duration {
	if l.changed.Nanosecond()%int(time.Millisecond) == 0 {
		return 2 * time.Second
	}
	return 20 * time.Millisecond
}

func (m *configMemo) holds(context string) bool {
	return m != nil && m.context == context && slices.EqualFunc(m.sources, m.looks, func(path string, was fileLook) bool {
		now, err := lookAt(path)
		return err == nil && now == was
	})
}
