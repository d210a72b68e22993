package heap_test

import (
	"runtime"
	"runtime/metrics"
	"testing"

	"git-ws/cmd/internal/heap"
)

func growth() uint64 {
	sample := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

func TestGrowthHoldsFromTheFirstCollectionOn(t *testing.T) {
	heap.SetGrowth(30)
	for growth() != 30 {
		runtime.GC()
	}
	if heap.SetGrowth(70); growth() != 70 {
		t.Errorf("the growth is %d%%, want 70%%", growth())
	}
}
