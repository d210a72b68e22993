package gitstore

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Config is git's configuration at one moment, with includes, -c options and
// the environment applied. It holds the sections ws, color and pager, the
// identity, and the few other keys that [isKept] names. The rest read as unset:
// the values are cached on disk, and others can hold secrets.
type Config struct{ settings []setting }

type setting struct {
	key, value string
	// bare is a key with no "=", which is true as a boolean.
	bare bool
}

func isKept(key string) bool {
	switch key {
	case "attr.tree", "core.attributesfile", "core.autocrlf", "core.filemode", "core.symlinks", "init.defaultbranch":
		return true
	case "user.name", "user.email", "author.name", "author.email", "committer.name", "committer.email",
		"core.logallrefupdates", "extensions.preciousobjects",
		"core.editor", "core.pager", "core.sharedrepository", "gc.auto", "gc.autodetach", "maintenance.auto":
		return true
	}
	section, _, _ := strings.Cut(key, ".")
	return section == "ws" || section == "color" || section == "pager" || section == "hook" && strings.HasSuffix(key, ".event")
}

// parseSetting reads a record of git config --list --null.
func parseSetting(record string) setting {
	key, value, hasValue := strings.Cut(record, "\n")
	return setting{key: key, value: value, bare: !hasValue}
}

// canonicalKey lowers the section and the name. A subsection keeps its case.
func canonicalKey(key string) string {
	first, last := strings.Index(key, "."), strings.LastIndex(key, ".")
	if first < 0 {
		return strings.ToLower(key)
	}
	return strings.ToLower(key[:first]) + key[first:last] + strings.ToLower(key[last:])
}

func (c Config) last(key string) (setting, bool) {
	key = canonicalKey(key)
	for _, s := range slices.Backward(c.settings) {
		if s.key == key {
			return s, true
		}
	}
	return setting{}, false
}

// Get returns the value that wins, or "" when the key is unset.
func (c Config) Get(key string) string {
	s, _ := c.last(key)
	return s.value
}

// All returns every value of a key, the one that wins last.
func (c Config) All(key string) []string {
	key = canonicalKey(key)
	var values []string
	for _, s := range c.settings {
		if s.key == key {
			values = append(values, s.value)
		}
	}
	return values
}

// Count reads a whole number from 0, or returns the fallback if the key is not set.
func (c Config) Count(key string, fallback int) (int, error) {
	text := c.Get(key)
	if text == "" {
		return fallback, nil
	}
	count, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return fallback, fmt.Errorf("the git setting %s is %q; set it to a whole number", key, text)
	}
	return int(count), nil
}

// Bool reads a key as git reads a boolean. An unset key gives the fallback.
func (c Config) Bool(key string, fallback bool) (bool, error) {
	s, set := c.last(key)
	if !set {
		return fallback, nil
	}
	switch strings.ToLower(s.value) {
	case "true", "yes", "on":
		return true, nil
	case "false", "no", "off", "":
		return s.bare, nil
	}
	number, err := strconv.ParseInt(s.value, 0, 64)
	if err != nil {
		return fallback, fmt.Errorf("the git setting %s is %q; set it to true or false", key, s.value)
	}
	return number != 0, nil
}

// disableHooks are the settings that turn off each hook which config defines, since core.hooksPath
// does not. The first gits that have such hooks cannot turn off an event as a whole.
func (c Config) disableHooks() (settings []string) {
	for _, key := range c.Keys("hook.") {
		if !strings.Contains(key, "=") { // Git would take that for the end of the key.
			settings = append(settings, strings.TrimSuffix(key, "event")+"enabled=false")
		}
	}
	return settings
}

// Keys returns the keys that start with prefix, sorted and spelled as git
// lists them: the section and the name are in lower case.
func (c Config) Keys(prefix string) []string {
	var keys []string
	for _, s := range c.settings {
		if strings.HasPrefix(s.key, prefix) || strings.HasPrefix(s.key, canonicalKey(prefix)) {
			keys = append(keys, s.key)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
