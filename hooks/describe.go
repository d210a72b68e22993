package hooks

import (
	"fmt"
	"strings"

	"git-ws/review/workspace"
)

// Describe adds to a delivery's words the command, if any, that gets its writer going.
func Describe(delivery workspace.Delivery, name workspace.Name, adapters []Adapter) string {
	words := delivery.Words()
	if delivery.Status == workspace.Limited {
		return words + " Send it on with `git ws nudge`."
	}
	if delivery.Status != workspace.NotRunning || delivery.Failure != "" {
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
