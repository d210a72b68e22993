//go:build e2e && linux

package agenttest_test

import (
	"testing"

	"git-ws/cmd/internal/agenttest"
)

func TestMain(m *testing.M) { agenttest.Main(m) }
