package pulls

import (
	"regexp"
	"sync"
)

// lazyPattern compiles on first use, since git-ws links this package and every hook would pay for it.
func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
