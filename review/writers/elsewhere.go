package writers

import (
	"io/fs"
	"os"
	"path"
	"slices"

	"git-ws/review"
	"git-ws/review/workspace"
)

// AreElsewhere reports whether all of a workspace's writers worked in other clones, which means that the user is
// reviewing a teammate's work and has no writer to start. It applies to pulled and to finished workspaces.
func AreElsewhere(ws *workspace.Workspace, content *review.Workspace) (bool, error) {
	if !content.HasFinish() {
		if pulled, err := ws.CameByPull(); err != nil || !pulled {
			return false, err
		}
		if !slices.ContainsFunc(content.Headings(), func(h review.Heading) bool { return h.Writer() != "" || h.HeldBy().Writer != "" }) {
			return false, nil
		}
	}
	records, err := fs.Glob(os.DirFS(ws.Repo().State().Path(ws.StateDir())), path.Base(recordFile(ws, "*")))
	if err != nil || len(records) > 0 {
		return false, err
	}
	last, err := Deliveries(ws, "")
	return err == nil && last[0].Writer == "", err
}
