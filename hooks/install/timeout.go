package install

import "time"

// ToolTimeout is how long a client should let a call of our tools run, so that
// it does not cut a writer off that waits for the user.
const ToolTimeout = 24 * time.Hour
