package workspace

import "git-ws/review/internal/local"

func (w *Workspace) holdingFile() string { return w.OwnDir("holding") }

// IsHolding reports whether the user's new subjects in this clone wait until they are sent.
func (w *Workspace) IsHolding() (bool, error) { return local.Load[bool](w.repo.state, w.holdingFile()) }

// SetHolding turns holding on or off. What is held already stays so.
func (w *Workspace) SetHolding(on bool) error { return local.Save(w.repo.state, w.holdingFile(), on) }
