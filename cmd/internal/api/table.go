package api

import (
	"slices"
	"sync"

	"git-ws/cmd/internal/reports"
)

// section is the methods under one title of the reference.
type section struct {
	title   string
	methods []method
}

// sections is the table of all methods, in the order of the reference.
func sections() []section {
	return []section{
		{"The connection", []method{
			define("describe", "Lists every method with its JSON Schemas. It needs no repository.", (*call).describe),
			define("subscribe", "Starts `changed` notifications, and says how things stand now. It needs no repository. A second call takes the place of the first.", (*call).subscribe),
			define("unsubscribe", "Stops them.", (*call).unsubscribe),
			define(cancelMethod, "Cancels a read that has not been answered. Send it as a notification.", (*call).cancel),
		}},
		{"Headings", []method{
			define("status", "Says what waits on whom, in every open workspace or in the one that is named.", (*call).status),
			giving[Listing](define("list", "Lists the headings, without their code.", inWorkspace((*call).list))),
			giving[Listing](define("walk", "Lists what waits on the user, in the order to go through it, with the code and today's lines of each place.", inWorkspace((*call).walk))),
			define("next", "Gives the first thing that waits on the user, or the one after or before a heading. It is null if nothing waits.", inWorkspace((*call).next)),
			either[Heading, Listing](define("show", "Gives a heading with its code and today's lines or, with no `id`, all of them.", inWorkspace((*call).show))),
			define("org", "Gives the workspace as Org text, or one heading of it, as `show --org` does.", inWorkspace((*call).org)),
			define("acts", "Lists what a heading or an entry allows or, with no `id`, what the workspace does.", inWorkspace((*call).acts)).slowly(),
			define("recipients", "Lists whom a new subject or note can be for, each as an act.", inWorkspace((*call).recipients)),
			define("log", "Tells the history, newest first.", inWorkspace((*call).log)).slowly(),
			define("why", "Finds what was asked and decided about some code, in every workspace.", (*call).why).slowly(),
			define("waiting", "Lists what a pull has brought and is not accepted, as `accept` with no argument does.", inWorkspace((*call).waiting)),
			define("picture", "Gives the picture that a place of a heading shows.", inWorkspace((*call).picture)).slowly(),
			define("field list", "Lists the declared fields.", inWorkspace((*call).fields)),
		}},
		{"Code", []method{
			define("review", "Lists the files of the change under review. With a `revspec` it first makes that the change.", (*call).review).slowly(),
			either[Diff, reports.Work](define("diff", "Gives a change or a proposal as a patch.", (*call).diff)).slowly(),
			define("file", "Gives a file's content on one side of a change or a proposal.", (*call).file).slowly(),
			define("compare", "Lists the files of the diff that a screen would show, for a diff editor.", inWorkspace((*call).compare)).slowly(),
			define("sides", "Gives both texts of one of those files, with its threads.", inWorkspace((*call).sides)).slowly(),
			define("places", "Gives the open headings at their lines in a file, or in the unsaved `content` of its buffer. To raise a subject there, send the same `content` with `at`.", inWorkspace((*call).places)),
			define("commits", "Lists the commits of a change, and then what is uncommitted in it, to step through them.", (*call).commits).slowly(),
			define("tree", "Lists a directory of the working tree, without what git ignores.", (*call).tree).slowly(),
			define("bookmark get", "Says where any screen last left a change.", inWorkspace((*call).bookmark)),
			define("bookmark save", "Keeps where the user is in a change.", inWorkspace((*call).saveBookmark)).writing(),
			define("tour", "Gives the order in which to read the change. It is null if there is no tour.", inWorkspace((*call).tour)).slowly(),
			define("check", "Lists the results of checks.", inWorkspace((*call).checks)).slowly(),
			define("check output", "Gives what a check printed, as `check --output` does.", inWorkspace((*call).checkOutput)).slowly(),
		}},
		{"Writers", []method{
			define("writers", "Lists the writers, with their state, turns and time.", inWorkspace((*call).writers)),
			define("output", "Gives the writers' output, as `run --log` does.", inWorkspace((*call).output)),
			define("permissions", "Lists the calls that writers wait to make, as `permit --show` does.", inWorkspace((*call).permissions)),
			define("rule list", "Lists the rules, in the order in which they decide.", inWorkspace((*call).rules)),
		}},
		{"Workspaces", []method{
			define("new", "Makes a workspace, and chooses it. `status` lists them.", (*call).create).writing(),
			define("switch", "Chooses the workspace that calls and commands on this branch mean. A finished one is reopened.", (*call).choose).writing(),
			define("away", "Says whether the user is away from permission prompts, in all repositories. `status` reads it.", (*call).away).writing(),
			define("keys", "Lists what each key of the terminal UI does, with the user's changes.", (*call).keys),
		}},
		{"Pull requests", []method{
			// It uses the user's token, which a read-only server must not.
			define("pr-preview", "Reads the pull request, and gives what `pr-push` would post there.", inWorkspace((*call).previewPush)).slowly().writing(),
		}},
		{"Drafts", []method{
			define("draft list", "Lists the texts that were typed and not sent, in any screen.", inWorkspace((*call).drafts)),
			define("draft get", "Gives the draft to go on with for an act. If there is none, its text is empty.", inWorkspace((*call).draftFor)),
			define("draft save", "Keeps the text of an act. An empty text removes the draft, and so does sending it. The draft of a first subject makes the workspace.", (*call).saveDraft).writing(),
			define("draft discard", "Removes a draft.", inWorkspace((*call).discardDraft)).writing(),
		}},
		{"Acts", actMethods()},
	}
}

func methods() (all []method) {
	for _, section := range sections() {
		all = append(all, section.methods...)
	}
	return all
}

// Methods names every method.
func Methods() (names []string) {
	for _, method := range methods() {
		names = append(names, method.name)
	}
	return slices.Clip(names)
}

var methodsByName = sync.OnceValue(func() map[string]method {
	byName := map[string]method{}
	for _, method := range methods() {
		byName[method.name] = method
	}
	return byName
})
