package run

import (
	"cmp"
	"slices"

	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// Writers lists every writer of a workspace, and those that could be started in it, by name.
func Writers(ws *workspace.Workspace, status writers.Status) ([]writers.WriterInfo, error) {
	listed, err := writers.List(ws, status)
	if err != nil {
		return nil, err
	}
	choices, err := Choices(ws.Repo())
	for _, name := range choices {
		if !slices.ContainsFunc(listed, func(writer writers.WriterInfo) bool { return writer.Name == name }) {
			unstarted := writers.WriterStatus{Name: name, Activity: writers.Gone}
			listed = append(listed, writers.WriterInfo{WriterStatus: unstarted, Agent: name, Runnable: true})
		}
	}
	slices.SortFunc(listed, func(a, b writers.WriterInfo) int { return cmp.Compare(a.Name, b.Name) })
	return listed, err
}
