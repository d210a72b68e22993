package service

// Editor is one that has a plug-in, by its word in git ws setup.
type Editor string

// The editors.
const (
	Emacs  Editor = "emacs"
	Neovim Editor = "nvim"
	VSCode Editor = "vscode"
)

// Editors lists them.
func Editors() []Editor { return []Editor{Emacs, Neovim, VSCode} }

// Plugin says whose plug-in to install, or to remove.
type Plugin struct {
	Editor Editor
	Remove bool
}
