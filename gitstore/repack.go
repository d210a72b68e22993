package gitstore

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Pack moves the loose objects that this package stored into a new pack. The
// latest commits of the refs under prefix stay loose, where they are quickest
// to read. It does nothing while another packer or git's housekeeping is at work.
//
// No object is ever dropped, and no loose copy is removed until the new pack is
// on disk. The project may hold a file with the same content as one of ours, so
// only git gc can tell what is garbage; until then, garbage is a small delta.
//
// No pack is ever removed, not even one of ours. Git can be about to name it in
// a multi-pack index, and need not hold any lock that would tell us so.
func (r *Repo) Pack(prefix string) (err error) {
	lock, err := r.lockPacking()
	if lock == nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()

	journals, loose, err := r.takeJournals()
	if err != nil {
		return err
	}
	var kept strings.Builder
	for _, hash := range r.inUse(prefix) {
		if loose[hash] {
			delete(loose, hash)
			kept.WriteString(journalLine(hash, 0))
		}
	}
	if err := r.journal(uniqueName(takenPrefix), kept.String()); err != nil {
		return err
	}
	if len(loose) > 0 {
		if err := r.packLoose(slices.Collect(maps.Keys(loose))); err != nil {
			return fmt.Errorf("pack the objects: %w", err)
		}
	}
	for _, name := range journals {
		err = errors.Join(err, removeIfPresent(r.localPath(packingDir, name)))
	}
	return err
}

// takeJournals starts the journal afresh, so that a packer that fails is not
// tried again at once. It returns what is still loose of that one and of earlier ones.
func (r *Repo) takeJournals() (names []string, loose map[Hash]bool, _ error) {
	err := os.Rename(r.localPath(packingDir, journalName), r.localPath(packingDir, uniqueName(takenPrefix)))
	if err != nil && !isAbsent(err) {
		return nil, nil, err
	}
	if names, err = namesIn(r.localPath(packingDir), takenPrefix); err != nil {
		return nil, nil, err
	}
	loose = map[Hash]bool{}
	for _, name := range names {
		hashes, _, err := r.readJournal(name)
		if err != nil {
			return nil, nil, err
		}
		for _, hash := range hashes {
			if exists(r.loosePath(hash)) {
				loose[hash] = true
			}
		}
	}
	return names, loose, nil
}

// inUse returns the commit, the tree and the top files of the refs that moved
// last. Leaving them loose only saves time, so one that is damaged is passed over.
func (r *Repo) inUse(prefix string) (hashes []Hash) {
	const mostRefs = 16
	refs, _ := r.Refs(prefix)
	var tips []Commit
	for _, hash := range refs {
		if tip, err := r.Offline().ReadCommit(hash); err == nil {
			tips = append(tips, tip)
		}
	}
	slices.SortFunc(tips, func(a, b Commit) int { return b.When.Compare(a.When) })
	for _, tip := range tips[:min(len(tips), mostRefs)] {
		hashes = append(hashes, tip.Hash, tip.Tree)
		files, _ := r.Files(tip.Hash)
		for path, hash := range files {
			if !strings.Contains(path, "/") {
				hashes = append(hashes, hash)
			}
		}
	}
	return hashes
}

func (r *Repo) packLoose(loose []Hash) error {
	err := r.git("pack-objects", "--quiet", "--delta-base-offset", "--threads=1", "--window=10", "--depth=50",
		"--window-memory=256m", filepath.Join(r.packs.dir, "pack")).
		withSettings("core.fsync=pack,pack-metadata", "core.fsyncMethod=fsync", "pack.indexVersion=2", "pack.writeReverseIndex=false").
		withEnv("GIT_NO_LAZY_FETCH=1").withInput(joinLines(loose)).run()
	if err != nil {
		return err
	}
	if err := syncPaths(r.packs.dir); err != nil {
		return err
	}
	for _, hash := range loose {
		err = errors.Join(err, removeIfPresent(r.loosePath(hash)))
	}
	return err
}

// gitIsPacking goes by the files that git gc and git maintenance hold. It only
// saves doing the work twice, so an old file counts as left by a kill.
func (r *Repo) gitIsPacking() bool {
	return slices.ContainsFunc([]string{filepath.Join(r.commonDir, "gc.pid"), filepath.Join(r.objectDir, "maintenance.lock")}, func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && time.Since(info.ModTime()) < time.Hour
	})
}

// StartPacker runs a program that calls [Repo.Pack]. Like git's own housekeeping,
// it is left to run by itself unless gc.autoDetach is false.
func (r *Repo) StartPacker(program string, args ...string) error {
	config, err := r.Config()
	if err != nil {
		return err
	}
	detached, err := config.Bool("gc.autoDetach", true)
	if err != nil {
		return err
	}
	packer := exec.Command(program, args...)
	packer.Dir = r.dir
	if !detached {
		return packer.Run()
	}
	detach(packer)
	if err := packer.Start(); err != nil {
		return err
	}
	go func() { _ = packer.Wait() }() // Only so that no zombie stays: the next packer takes up what this one leaves.
	return nil
}
