package hooks

import (
	"fmt"
	"strings"

	"git-ws/review/workspace"
)

// Describe tells the user how a writer will hear of their act and, if it is not
// running, how to resume it. It is "" when there is nothing to hear.
func Describe(delivery workspace.Delivery, name workspace.Name, adapters []Adapter) string {
	switch writer := string(delivery.Writer); delivery.Status {
	case workspace.Woken:
		return writer + " was woken."
	case workspace.HearsNext:
		return writer + " is working, and will hear it at its next step."
	case workspace.HearsLater:
		return writer + " is busy, and will hear it later, as its turn ends."
	case workspace.Asleep:
		return writer + " is idle and cannot be woken from here. It will hear it later, when you next type to it."
	case workspace.Limited:
		return writer + " is rate-limited, and will hear it later. Send it on with `git ws nudge`."
	case workspace.Resumed:
		return writer + " was not running, and has been started."
	case workspace.NotRunning:
		if delivery.Failure != "" {
			return writer + " is not running, and could not be started: " + delivery.Failure
		}
		return notRunning(delivery, name, adapters)
	}
	return ""
}

func notRunning(delivery workspace.Delivery, name workspace.Name, adapters []Adapter) string {
	text := "No writer is running."
	if delivery.Writer != "" {
		text = string(delivery.Writer) + " is not running."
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
		return fmt.Sprintf("%s To resume, run %s.", text, strings.Join(ways, " or "))
	}
	return fmt.Sprintf("%s To start or resume one: `git ws run`, or tell your agent to \"use workspace %s\".", text, name)
}
