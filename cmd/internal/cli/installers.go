package cli

import (
	"git-ws/hooks/install"
)

// installers lists the clients that setup and doctor know.
func installers() []install.Installer {
	return []install.Installer{
		// One line for each client.
	}
}
