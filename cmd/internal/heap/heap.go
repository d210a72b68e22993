// Package heap paces the garbage collector of git-ws--serve.
//
// Its libraries allocate 5 MB as they initialise, and a first screen as much again. Collecting
// meanwhile took a fifth of the start, so the first collection waits until the heap has 16 MB.
package heap

import (
	"runtime"
	"runtime/debug"
	"sync"
)

// startGrowth also scales the size at which Go first collects, which is 4 MB at 100.
const startGrowth = 400

var (
	mutex sync.Mutex
	// growth is what holds once the heap has been collected.
	growth    int
	collected bool
)

// It runs before those of the heaviest libraries: Go takes the packages whose imports are ready in the order of their paths.
func init() {
	growth = debug.SetGCPercent(startGrowth)
	runtime.AddCleanup(new(*byte), func(struct{}) {
		mutex.Lock()
		defer mutex.Unlock()
		collected = true
		debug.SetGCPercent(growth)
	}, struct{}{})
}

// SetGrowth is [debug.SetGCPercent], from the first collection on.
func SetGrowth(percent int) {
	mutex.Lock()
	defer mutex.Unlock()
	if growth = percent; collected {
		debug.SetGCPercent(growth)
	}
}
