//go:build unix && dist

package main_test

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"git-ws/gitstore/gittest"
)

func TestDistOfAnExportInstallsWithTheSourcesGone(t *testing.T) {
	m := newMachine(t)
	origin, shipped := m.origin(), gittest.TempDir(t)
	origin.Git("tag", "v1.2.3-rc1")
	sources := m.export(origin, gittest.TempDir(t))
	m.sh(sources, `make dist PLATFORMS="$1"; mv dist/* "$2"`, runtime.GOOS+"/"+runtime.GOARCH, shipped)
	m.check(os.RemoveAll(sources))
	archive := "git-ws_1.2.3-rc1_" + runtime.GOOS + "_" + runtime.GOARCH + ".tar.gz"

	m.run("archive", func(m machine) {
		m.sh(shipped, `mkdir -m 700 ~/.local ~/.local/share; tar -xzf "$1" -C ~/.local --strip-components 1`, archive)
		m.reviews(filepath.Join(m.home, ".local", "bin"), "1.2.3-rc1")
		m.matches(m.sh(m.home, "ls -ld .local/share"), "^drwx------")
		m.run("man pages", testManPages)
		m.run("completion", testCompletion)
		m.hasPlugins(filepath.Join(m.home, ".local"))
		m.sh(m.home, "rm -r .local")
	})

	m.run("deb", func(m machine) {
		if runtime.GOOS != "linux" {
			m.Skip("only Linux has a .deb")
		}
		m.need("dpkg-deb")
		deb, root := "git-ws_1.2.3-rc1_"+runtime.GOARCH+".deb", gittest.TempDir(m)
		m.matches(m.sh(shipped, "sha256sum -c SHA256SUMS"), "^"+archive+": OK$", "^"+deb+": OK$")
		m.matches(m.sh(shipped, `dpkg-deb --field "$1"; dpkg-deb --contents "$1"; dpkg-deb -x "$1" "$2"`, deb, root),
			`^Version: 1\.2\.3~rc1$`, `^Architecture: `+runtime.GOARCH+`$`, `^Depends: git `,
			`^-rwxr-xr-x root/root .* \./usr/bin/git-ws--serve$`,
			`^-rw-r--r-- root/root .* \./usr/share/bash-completion/completions/git-ws$`,
			` \./usr/share/zsh/vendor-completions/_git-ws$`, ` \./usr/share/zsh/vendor-completions/_git_ws$`,
			` \./usr/share/fish/vendor_completions\.d/git-ws\.fish$`)
		m.reviews(root+"/usr/bin", "1.2.3-rc1")
		m.hasPlugins(root + "/usr")
		m.Setenv("PATH", root+"/usr/bin:"+os.Getenv("PATH"))
		m.run("man pages", testManPages)
	})
}
