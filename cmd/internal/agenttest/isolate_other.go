//go:build !linux

package agenttest

import "errors"

func raiseLoopback() error { return errors.New("network namespaces need Linux") }
