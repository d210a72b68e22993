// Package editors holds the sources of the editors' plug-ins, for git ws setup and the packages.
package editors

import "embed"

// Sources has a folder for each editor. What only its developers need is in there too.
//
//go:embed *
var Sources embed.FS
