package install

import (
	"errors"
	"os"
)

// copyPrefix opens the name under which a client hands on a variable that it would strip.
const copyPrefix = "GIT_WS_COPY_OF_"

// IdentityVariables tell git who the user is. Some clients strip them from what they start.
func IdentityVariables() []string {
	return []string{"GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL", "GIT_COMMITTER_NAME", "GIT_COMMITTER_EMAIL", "EMAIL"}
}

// GitVariables are all that decide which config git reads and who it says the user is.
func GitVariables() []string {
	return append(IdentityVariables(), "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM")
}

// CopyOf names the variable from which [RestoreIdentity] sets another. It is for a client that
// can only pass a variable that is not set as an empty one, which git would take for an empty name.
func CopyOf(variable string) string { return copyPrefix + variable }

// RestoreIdentity sets, in this process, the [IdentityVariables] that a client has left only copies of.
func RestoreIdentity() (err error) {
	for _, variable := range IdentityVariables() {
		if value := os.Getenv(CopyOf(variable)); value != "" && os.Getenv(variable) == "" {
			err = errors.Join(err, os.Setenv(variable, value))
		}
	}
	return err
}
