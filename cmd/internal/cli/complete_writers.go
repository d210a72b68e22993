package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"git-ws/review/view"
	"git-ws/review/writers"
)

func anyWriter(writers.WriterInfo) bool { return true }

// writersWhere returns those that match among the workspace's writers and the known agents.
func (a *app) writersWhere(match func(writers.WriterInfo) bool) ([]writers.WriterInfo, error) {
	_, listed, err := a.writers()
	for _, agent := range writers.KnownAgents() {
		if !slices.Contains(writers.NamesOf(listed), agent) {
			listed = append(listed, writers.WriterInfo{WriterStatus: writers.WriterStatus{Name: agent}, Runnable: true})
		}
	}
	return where(listed, match), err
}

// completeWriters offers the writers that match, each with its description, and then any other words.
func (a *app) completeWriters(match func(writers.WriterInfo) bool, others ...string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		listed, err := a.writersWhere(match)
		var candidates []string
		for _, writer := range listed {
			candidates = append(candidates, cobra.CompletionWithDesc(view.Safe(string(writer.Name)), view.Safe(shortTitle(writer.Description))))
		}
		return offer(append(candidates, others...), typed, err)
	}
}
