package cli

import (
	"os"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/service"
)

func (a *app) demoCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "demo",
		Short: "Try a review with a scripted writer, in a throwaway repository",
		Long: `On a terminal it opens the UI, with the writer at work beside you. Without one,
both sides are played and printed. It needs no account, key or network.`,
		Example: "git ws demo",
		Args:    takes(),
		RunE: a.served(func(cmd *cobra.Command, _ []string) error {
			binary, err := besideSelf(mainBinary)
			if err != nil {
				return err
			}
			return a.services.Demo(cmd.Context(), service.Demo{
				Binary: binary, In: os.Stdin, Out: os.Stdout, Interactive: hasScreen(),
			})
		}),
	}
}
