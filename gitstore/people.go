package gitstore

import (
	"slices"
	"strconv"
	"strings"
)

// peopleDepth is how many commits are searched for people.
const peopleDepth = 2000

// Committers lists who made the latest commits of a ref, newest first and once for each address.
func (r *Repo) Committers(ref Ref) ([]Person, error) { return r.people("%cn%x00%ce", string(ref)) }

// Authors is [Repo.Committers] for the authors on the project's branches.
func (r *Repo) Authors() ([]Person, error) {
	return r.people("%an%x00%ae", projectBranches()...)
}

func (r *Repo) people(format string, revisions ...string) (people []Person, _ error) {
	args := []string{"rev-list", "--max-count=" + strconv.Itoa(peopleDepth), "--encoding=UTF-8", "--format=" + format}
	out, err := r.git(slices.Concat(args, revisions, []string{"--"})...).output()
	listed := map[string]bool{"": true}
	for line := range strings.SplitSeq(string(out), "\n") {
		name, email, _ := strings.Cut(line, "\x00") // The line that names each commit has no address.
		if key := strings.ToLower(email); !listed[key] {
			listed[key], people = true, append(people, Person{Name: name, Email: email})
		}
	}
	return people, err
}
