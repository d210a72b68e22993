// Package docs holds the manual's pages, for git ws help.
package docs

import "embed"

// Pages are in Markdown.
//
//go:embed *.md clients/*.md
var Pages embed.FS
