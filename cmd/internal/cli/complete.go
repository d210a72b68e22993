package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// completeFlag says how to complete a flag's value. It panics if the command has no such flag.
func completeFlag(cmd *cobra.Command, flag string, complete cobra.CompletionFunc) {
	if err := cmd.RegisterFlagCompletionFunc(flag, complete); err != nil {
		panic(err)
	}
}

// inOrder completes each argument in its own way, and none after those.
func inOrder(each ...cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) >= len(each) {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return each[len(args)](cmd, args, typed)
	}
}

// offer keeps the candidates that go on from what was typed. After an error there are none.
func offer(candidates []string, typed string, err error) ([]string, cobra.ShellCompDirective) {
	if err != nil {
		cobra.CompDebugln(err.Error(), false)
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return slices.DeleteFunc(candidates, func(candidate string) bool { return !strings.HasPrefix(candidate, typed) }),
		cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}

func completeWords[Word ~string](words ...Word) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return offer(stringsOf(words), typed, nil)
	}
}

func completeFiles(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveDefault
}

func (a *app) completeNames(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return offerListed(a, (*workspace.Repo).Names, typed)
}

func (a *app) completeDeleted(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return offerListed(a, (*workspace.Repo).Deleted, typed)
}

// offerListed offers the names that a repository lists.
func offerListed[Name ~string](a *app, list func(*workspace.Repo) ([]Name, error), typed string) ([]string, cobra.ShellCompDirective) {
	repo, err := a.repo()
	if err != nil {
		return offer(nil, typed, err)
	}
	names, err := list(repo)
	return offer(stringsOf(names), typed, err)
}

func anyHeading(review.Heading) bool { return true }

// completeOffered offers the headings that allow a request.
func (a *app) completeOffered(name action.Name) cobra.CompletionFunc {
	return a.completeIDs(func(heading review.Heading) bool {
		return slices.ContainsFunc(action.OffersOn(heading, nil), func(offer action.Offer) bool {
			return offer.Request.Name == name && offer.Request.Undo == a.request.Undo
		})
	})
}

// completeIDs offers the headings that match, each with its title.
func (a *app) completeIDs(match func(review.Heading) bool) cobra.CompletionFunc {
	return func(_ *cobra.Command, given []string, typed string) ([]string, cobra.ShellCompDirective) {
		_, snapshot, err := a.read()
		if err != nil {
			return offer(nil, typed, err)
		}
		var candidates []string
		for _, heading := range snapshot.Where(match) {
			if id := view.Safe(string(heading.ID())); !slices.Contains(given, id) {
				candidates = append(candidates, cobra.CompletionWithDesc(id, view.Safe(shortTitle(heading.Title()))))
			}
		}
		return offer(candidates, typed, nil)
	}
}

func stringsOf[Word ~string](words []Word) []string {
	plain := make([]string, len(words))
	for i, word := range words {
		plain[i] = string(word)
	}
	return plain
}
