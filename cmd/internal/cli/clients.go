package cli

import (
	"git-ws/hooks"
)

// adapters are the clients that have hooks.
func adapters() []hooks.Adapter {
	return []hooks.Adapter{}
}
