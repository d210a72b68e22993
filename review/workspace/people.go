package workspace

import (
	"git-ws/gitstore"
	"git-ws/review"
)

// Teammates lists the people who have written in the workspace, the user among them, newest first.
func (w *Workspace) Teammates() ([]review.Person, error) {
	return asPeople(w.repo.git.Committers(w.name.GitRef()))
}

// Authors lists the people who have lately written commits of the project.
func (r *Repo) Authors() ([]review.Person, error) { return asPeople(r.git.Authors()) }

func asPeople(found []gitstore.Person, err error) ([]review.Person, error) {
	people := make([]review.Person, len(found))
	for i, person := range found {
		people[i] = review.Person(person)
	}
	return people, err
}
