package gitstore

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
)

// Transport reaches a remote through the user's own git, with their credentials, proxies and hooks.
type Transport struct {
	repo     *Repo
	remote   string
	progress io.Writer
}

// Transport returns the way to a remote. What git says goes to progress, or with nil into the errors.
func (r *Repo) Transport(remote string, progress io.Writer) Transport {
	return Transport{repo: r, remote: remote, progress: progress}
}

func (t Transport) git(subcommand string, options, refspecs []string) *command {
	args := append(append([]string{subcommand}, options...), "--", t.remote)
	return &command{dir: t.repo.dir, args: append(args, refspecs...), limit: maxOutput, stderr: t.progress, tiedToParent: true}
}

// Mirror has the local refs that start with To follow the remote's that start with From.
type Mirror struct{ From, To string }

// Fetch updates the mirrors in one exchange, and touches no other ref. It returns once the objects are on disk.
func (t Transport) Fetch(mirrors ...Mirror) error {
	var refspecs, prefixes []string
	for _, mirror := range mirrors {
		refspecs = append(refspecs, "+"+mirror.From+"*:"+mirror.To+"*")
		prefixes = append(prefixes, mirror.To)
	}
	// A fetch can mend refs that cannot be read. If it does not, whoever reads them next says so.
	before, _ := t.mirrored(mirrors)
	if err := t.fetch("--prune", refspecs); err != nil {
		return errors.Join(err, t.repo.CheckLocks(prefixes...))
	}
	after, _ := t.mirrored(mirrors)
	return t.repo.syncFetched(before, after)
}

func (t Transport) mirrored(mirrors []Mirror) (tips []Hash, _ error) {
	for _, mirror := range mirrors {
		refs, err := t.repo.Refs(mirror.To)
		if err != nil {
			return nil, err
		}
		tips = slices.AppendSeq(tips, maps.Values(refs))
	}
	return tips, nil
}

// FetchRef has one local ref follow one of the remote's.
func (t Transport) FetchRef(from, to Ref) error {
	for _, ref := range []Ref{from, to} {
		if name, found := strings.CutPrefix(string(ref), "refs/"); !found || !ValidBranchName(name) {
			return fmt.Errorf("%q cannot name a ref", ref)
		}
	}
	return t.fetch("--quiet", []string{"+" + string(from) + ":" + string(to)})
}

// Deepen completes the history of some of the remote's refs, and of no others, in a shallow clone.
func (t Transport) Deepen(refs []Ref) error {
	var refspecs []string
	for _, ref := range refs {
		refspecs = append(refspecs, string(ref))
	}
	// Git takes one more than this to mean all of the repository.
	if err := t.fetch("--depth="+strconv.Itoa(math.MaxInt32-1), refspecs); err != nil {
		return errors.Join(err, t.repo.CheckLocks())
	}
	return nil
}

// maxFetchAllocation is the most memory that a fetch may ask for in one piece.
const maxFetchAllocation = 256 << 20

func (t Transport) fetch(option string, refspecs []string) error {
	if err := t.repo.clearDeadTickets(); err != nil {
		return err
	}
	fetch := t.git("fetch", []string{
		option, "--no-prune-tags", "--no-tags", "--refmap=", "--no-filter", "--no-write-fetch-head", "--no-recurse-submodules", "--no-auto-gc",
		"--no-write-commit-graph",
	}, refspecs)
	// A small pack can hold a huge blob. Git streams one above the threshold, which
	// is 512 MiB unless set, but builds one that comes as a delta in memory.
	fetch.withSettings("core.bigFileThreshold=32m").withEnv("GIT_ALLOC_LIMIT=" + strconv.Itoa(maxFetchAllocation))
	// By default git does not wait for loose objects to reach the disk.
	return fetch.withSettings("core.fsync=objects,pack-metadata,reference", "core.fsyncMethod=fsync").withSettings(lockTimeouts()...).run()
}

// RefUpdate asks a remote to move a ref to a commit, or with "" to delete it.
type RefUpdate struct {
	Ref Ref
	To  Hash
	// Lease, if set, allows a move that is no fast-forward, for as long as the ref is at that commit.
	Lease Hash
}

// Push sends the updates in one exchange. It returns git's reason for each one
// that was rejected; the others were made. After an error, any may have been.
func (t Transport) Push(updates []RefUpdate) (rejected map[Ref]string, _ error) {
	options := []string{"--porcelain", "--no-follow-tags", "--recurse-submodules=no"}
	var refspecs []string
	for _, update := range updates {
		refspecs = append(refspecs, fmt.Sprintf("%s:%s", update.To, update.Ref))
		if update.Lease != "" {
			options = append(options, fmt.Sprintf("--force-with-lease=%s:%s", update.Ref, update.Lease))
		}
	}
	// Git's advice on a rejection is about branches.
	out, err := t.git("push", options, refspecs).withEnv(t.pushVariable()).
		withSettings("advice.pushUpdateRejected=false", "remote."+t.remote+".mirror=false").line()
	rejected = map[Ref]string{}
	for line := range strings.SplitSeq(out, "\n") {
		if status, failed := strings.CutPrefix(line, "!\t"); failed {
			refspec, reason, _ := strings.Cut(status, "\t")
			if strings.HasPrefix(reason, "[remote failure]") { // The exchange broke off.
				return nil, err
			}
			_, ref, _ := strings.Cut(refspec, ":")
			rejected[Ref(ref)] = reason
		}
	}
	if len(rejected) > 0 {
		return rejected, nil
	}
	return nil, err
}

// pushesVariable lists, for whatever their hooks start, the pushes that are under way.
const pushesVariable = "GIT_WS_PUSHES"

func (t Transport) pushMark() string {
	return string(t.repo.HashBlob([]byte(t.repo.commonDir + "\x00" + t.remote)))
}

// pushVariable is the variable for the git of a push.
func (t Transport) pushVariable() string {
	return pushesVariable + "=" + strings.TrimSpace(os.Getenv(pushesVariable)+" "+t.pushMark())
}

// IsInsidePush reports whether this process was started by a hook of a [Transport.Push] from this repository to this remote.
func (t Transport) IsInsidePush() bool {
	return slices.Contains(strings.Fields(os.Getenv(pushesVariable)), t.pushMark())
}
