package toolcall

// Site is where an agent works. Its paths are absolute.
type Site struct {
	// Dir is the agent's working directory.
	Dir string
	// Top is the top of the working tree, and CommonDir the repository's common git directory.
	Top, CommonDir string
}
