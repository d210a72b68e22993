//go:build linux && e2e

package plugins

import (
	"os/exec"
	"path/filepath"
	"testing"

	"git-ws/cmd/internal/doctor/finding"
	"git-ws/cmd/internal/service"
)

func TestE2ECodeServerInstallsUpdatesAndRemovesTheExtension(t *testing.T) {
	if _, err := exec.LookPath("code-server"); err != nil {
		t.Skip("code-server is not installed")
	}
	u := newUser(t)
	// conda-forge's build would keep extensions in its own prefix.
	u.onlyCode(`EXTENSIONS_GALLERY={} exec unshare --net --map-root-user code-server --extensions-dir "$HOME/extensions" "$@"`)
	u.finds(service.VSCode)
	u.installs(service.VSCode, "is installed in code")
	u.installs(service.VSCode, "already up to date")
	u.finds(service.VSCode, finding.OK)
	u.sources["vscode/main.js"].Data = []byte("// newer\n")
	u.finds(service.VSCode, finding.Fault)
	u.installs(service.VSCode, "is installed in code")
	u.finds(service.VSCode, finding.OK)
	u.removes(service.VSCode, "is removed from code")
	u.finds(service.VSCode)

	built, err := readVSIX(u.sources)
	u.must(err)
	packed, err := built.pack(built.Version)
	u.must(err)
	u.write("mine.vsix", packed)
	u.run("code", "--install-extension", filepath.Join(u.home, "mine.vsix"))
	u.installs(service.VSCode, "setup did not install (1.2.0)")
	u.removes(service.VSCode, "setup did not install (1.2.0)")
	u.finds(service.VSCode, finding.Note)
}
