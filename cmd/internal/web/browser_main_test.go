//go:build unix

package web_test

import (
	"testing"

	"git-ws/cmd/internal/bintest"
)

func TestMain(m *testing.M) { bintest.Main(m) }
