package run

import (
	"cmp"
	"slices"

	"git-ws/review/workspace"
)

// Writers lists every writer of a workspace, and those that could be started in it, by name.
func Writers(ws *workspace.Workspace, status workspace.Status) ([]workspace.WriterInfo, error) {
	writers, err := ws.Writers(status)
	if err != nil {
		return nil, err
	}
	choices, err := Choices(ws.Repo())
	for _, name := range choices {
		if !slices.ContainsFunc(writers, func(writer workspace.WriterInfo) bool { return writer.Name == name }) {
			unstarted := workspace.WriterStatus{Name: name, Activity: workspace.Gone}
			writers = append(writers, workspace.WriterInfo{WriterStatus: unstarted, Agent: name, Runnable: true})
		}
	}
	slices.SortFunc(writers, func(a, b workspace.WriterInfo) int { return cmp.Compare(a.Name, b.Name) })
	return writers, err
}
