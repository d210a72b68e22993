package hooks

import (
	"fmt"
	"strings"

	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// Describe adds to a delivery's words the command, if any, that gets its writer going.
func Describe(delivery writers.Delivery, name workspace.Name, adapters []Adapter) string {
	words := delivery.Words()
	if delivery.Status == writers.Limited {
		return words + " Send it on with `git ws nudge`."
	}
	if delivery.Status != writers.NotRunning || delivery.Failure != "" {
		return words
	}
	var ways []string
	for _, adapter := range adapters {
		if traits := adapter.Traits(); traits.Name == delivery.Client && traits.Resume != "" {
			ways = append(ways, fmt.Sprintf("`%s %s`", traits.Resume, delivery.Conversation))
		}
	}
	if delivery.Runnable {
		ways = append(ways, fmt.Sprintf("`git ws run %s`", delivery.Writer))
	}
	if len(ways) > 0 {
		return fmt.Sprintf("%s To resume, run %s.", words, strings.Join(ways, " or "))
	}
	return fmt.Sprintf("%s To start or resume one: `git ws run`, or tell your agent to \"use workspace %s\".", words, name)
}
