package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"git-ws/review/action"
)

func (a *app) noteCommand() *cobra.Command {
	request := action.Request{Name: action.Note}
	cmd := &cobra.Command{
		Use:   "note [TEXT] [--at FILE:LINE[-LINE]] [--rev REVSPEC] [--to WHO]",
		Short: "Leave a note for teammates, which agents do not see",
		Long: `Everyone else sees it as unread; with --to it waits on that one person. To turn
it into work for an agent, use git ws assign. TEXT is several words, or - for
stdin. With no TEXT, your editor opens.`,
		Example: `git ws note I am away until Monday
git ws note Was this on purpose? --at auth/login.go:7 --to ada`,
		RunE: func(_ *cobra.Command, words []string) error {
			if err := a.makeFirstWorkspace(); err != nil {
				return err
			}
			return a.actOnCode(request, words)
		},
	}
	placeFlags(cmd, &request.At, &request.Revspec)
	cmd.Flags().Func("to", "have it wait on `WHO`: a name, a part of one, or an email address", func(text string) error {
		if strings.TrimSpace(text) == "" || request.To != "" {
			return errors.New("name one person, or leave --to out to tell everyone")
		}
		request.To = text
		return nil
	})
	return withTextOption(a.withJSON(cmd), 0)
}
