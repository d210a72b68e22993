package cli

import (
	"git-ws/hooks/install"
)

// Installers lists the clients that setup and doctor know. Only git-ws--serve calls it.
func Installers() []install.Installer {
	return []install.Installer{
		// One line for each client.
	}
}
