package toolcall

import "slices"

// printers are the programs that print from the files that they are given.
const printers wordSet = "cat tac nl head tail less more bat strings xxd od base64 sort uniq cut diff grep egrep fgrep rg ag sed awk"

// shown returns the full paths of what a search or a shell line plainly shows the contents of.
func (c Call) shown(site Site, script *script) []string {
	if c.Tool == Grep {
		return c.paths(site)
	}
	if script == nil {
		return nil
	}
	paths := slices.Clone(script.read)
	for _, cmd := range script.commands {
		if !printers.has(cmd.program) {
			continue
		}
		for _, word := range cmd.files() {
			paths = append(paths, cmd.path(word))
		}
	}
	return paths
}
