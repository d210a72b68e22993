package gitstore

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// configSnapshot is what git said its configuration was, with the means to
// tell that git would say the same now.
type configSnapshot struct {
	// stamp is a digest of the rest, of the context, and of what the sources held.
	stamp string
	// sources are the files that git read, or would have read if they existed.
	sources []string
	// records are the kept settings, as git lists them.
	records []string
}

// Config returns git's configuration as it is now. Git is asked only when
// something that its answer depends on has changed since it was last asked.
//
// Every hook reads the configuration, and a run of git config would take about a fifth of a
// hook's time budget. Go-git's parser cannot stand in, since it follows no includes.
func (r *Repo) Config() (Config, error) {
	variables := configVariables()
	if last := r.config.Load(); last != nil && last.stamp == stampOf(variables, last.files) {
		return last.Config, nil
	}
	program, _ := exec.LookPath("git") // Without a git, the run that follows says so.
	context := r.configContext(program, variables)
	// remember takes its stamp first, so that no change can fall between the check and the stamp.
	remember := func(s *configSnapshot) (isCurrent bool) {
		files := append([]string{program}, s.sources...)
		stamp := stampOf(variables, files)
		if isCurrent = s.isCurrent(context); isCurrent && stamp != "" {
			r.config.Store(&stampedConfig{s.config(), files, stamp})
		}
		return isCurrent
	}
	snapshot := loadSnapshot(r.snapshotPath(context))
	if snapshot == nil || !remember(snapshot) {
		var err error
		if snapshot, err = r.takeSnapshot(context); err != nil {
			return Config{}, err
		}
		remember(snapshot)
	}
	return snapshot.config(), nil
}

// stampedConfig holds for as long as its stamp does. One write asks for the configuration
// a dozen times, and this spares reading its files for each.
type stampedConfig struct {
	Config
	files []string
	stamp Stamp
}

func stampOf(variables string, files []string) Stamp {
	parts, now := []Stamp{Stamp("PATH=" + os.Getenv("PATH") + variables)}, time.Now()
	for _, file := range files {
		parts = append(parts, stampFile(file, now))
	}
	return Combine(parts...)
}

// configContext describes everything but the sources that decides git's answer.
func (r *Repo) configContext(program, variables string) string {
	// Raise the version whenever [isKept] changes.
	const version = 6
	context := fmt.Sprintf("%d %d %q %q", version, os.Geteuid(), r.dir, r.gitDir)
	if info, err := os.Stat(program); err == nil {
		context += fmt.Sprintf(" %q %d %d", program, info.Size(), info.ModTime().UnixNano())
	}
	return context + variables
}

// configVariables spells the part of the environment that git's answer depends on.
func configVariables() string {
	var variables []string
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if strings.HasPrefix(name, "GIT_CONFIG") || slices.Contains([]string{"HOME", "XDG_CONFIG_HOME", "GIT_DIR", "GIT_COMMON_DIR", "DEVELOPER_DIR"}, name) {
			variables = append(variables, variable)
		}
	}
	slices.Sort(variables)
	return fmt.Sprintf(" %q", variables)
}

// sourcesDigest changes whenever a source does. It is "" when one cannot be read, or is no regular file.
func sourcesDigest(sources []string) string {
	digest := sha256.New()
	for _, path := range sources {
		info, err := os.Stat(path)
		if isAbsent(err) || path == os.DevNull {
			fmt.Fprintf(digest, "%q absent\n", path)
			continue
		}
		if err != nil || !info.Mode().IsRegular() {
			return ""
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return ""
		}
		// The time tells of an edit that was made and undone while git was reading.
		fmt.Fprintf(digest, "%q %d %d\n%s", path, info.ModTime().UnixNano(), len(content), content)
	}
	return string(digest.Sum(nil))
}

func (s *configSnapshot) stampFor(context, digest string) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q %x %q", context, digest, s.records)))
}

func (s *configSnapshot) isCurrent(context string) bool {
	return s.stamp == s.stampFor(context, sourcesDigest(s.sources))
}

func (s *configSnapshot) config() Config {
	var config Config
	for _, record := range s.records {
		config.settings = append(config.settings, parseSetting(record))
	}
	return config
}

// takeSnapshot asks git. The answer gets a stamp only if all of its sources
// were known beforehand, and were the same before and after.
func (r *Repo) takeSnapshot(context string) (*configSnapshot, error) {
	sources, traceable := r.standardSources()
	for again := 2; ; again-- {
		before := sourcesDigest(sources)
		listing, err := r.listConfig()
		if err != nil {
			return nil, err
		}
		snapshot := &configSnapshot{sources: sources, records: listing.records}
		if !traceable || !listing.traceable || before == "" {
			return snapshot, nil
		}
		sources = slices.Compact(slices.Sorted(slices.Values(slices.Concat(sources, listing.sources))))
		if sourcesDigest(sources) == before {
			snapshot.stamp = snapshot.stampFor(context, before)
			_ = snapshot.save(r.snapshotPath(context)) // A repository that is read-only goes without a cache.
			return snapshot, nil
		}
		if again == 0 {
			return snapshot, nil
		}
	}
}

// snapshotPath spreads contexts over 256 files, which bounds the cache.
func (r *Repo) snapshotPath(context string) string {
	return r.localPath("cache", fmt.Sprintf("config-%02x", sha256.Sum256([]byte(context))[0]))
}

// save needs no care for crashes or races: a torn file does not match its stamp.
func (s *configSnapshot) save(path string) error {
	shared, err := s.config().sharing()
	if err != nil {
		return err
	}
	if err := shared.makeDir(filepath.Dir(path)); err != nil {
		return err
	}
	fields := slices.Concat([]string{s.stamp}, s.sources, []string{""}, s.records)
	return os.WriteFile(path, []byte(strings.Join(fields, "\x00")), 0o600)
}

// loadSnapshot returns nil when there is none to read.
func loadSnapshot(path string) *configSnapshot {
	content, err := os.ReadFile(path)
	fields := strings.Split(string(content), "\x00")
	gap := slices.Index(fields, "")
	if err != nil || gap < 1 {
		return nil
	}
	return &configSnapshot{stamp: fields[0], sources: fields[1:gap], records: fields[gap+1:]}
}
