package web

import "sync"

// syncMap is a [sync.Map] with types.
type syncMap[K comparable, V any] struct{ values sync.Map }

func (m *syncMap[K, V]) Store(key K, value V) { m.values.Store(key, value) }

func (m *syncMap[K, V]) Load(key K) (V, bool) {
	stored, _ := m.values.Load(key)
	value, found := stored.(V)
	return value, found
}
