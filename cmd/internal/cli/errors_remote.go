package cli

import (
	"errors"
	"fmt"
	"strings"

	"git-ws/review"
	"git-ws/review/team"
)

// remoteWayOut is [wayOut] for the errors of pushing and pulling, and "" for others.
func remoteWayOut(err error) string {
	if unknown, is := errors.AsType[*team.UnknownRemoteError](err); is {
		if len(unknown.Others) == 0 {
			return "Add one with `git remote add origin URL`."
		}
		return "The remotes are: " + strings.Join(unknown.Others, ", ") + "."
	}
	if refused, is := errors.AsType[*team.RefusedCopyError](err); is {
		if review.ReasonOf(err) == review.LaterFormat {
			return "Nothing of it was taken. Upgrade git-ws."
		}
		return fmt.Sprintf("Nothing of it was taken. Ask whoever pushed it to mend it, or remove it with `git push %s --delete %s`.",
			refused.Remote, refused.Ref)
	}
	if rejected, is := errors.AsType[*team.RejectedError](err); is {
		return rejectedWayOut(rejected)
	}
	if unconfirmed, is := errors.AsType[*team.UnconfirmedError](err); is {
		publish := "Pass --yes to publish that"
		if len(unconfirmed.Revived) == 0 {
			publish += ", or commit it first"
		}
		return publish + ". To keep it out, drop the headings that hold it, and run `git ws compact`."
	}
	switch {
	case errors.Is(err, team.ErrReplacesHistory):
		return "Run `git ws push --replace`. Teammates' clones still merge afterwards."
	case errors.Is(err, team.ErrTransport):
		return "Nothing is lost. Check the remote with `git ls-remote`, and run the command again."
	}
	return ""
}

// rejectedWayOut lists the usual causes. The host has said its own, in words that only a person can read.
func rejectedWayOut(rejected *team.RejectedError) string {
	const signing = "If it wants signed commits, set ws.sign=true with `git config ws.sign true` and push again; " +
		"run `git ws compact` first if another remote has the workspace."
	switch {
	case rejected.FormerName != "":
		return "Nothing is lost. Until someone who may deletes that ref, teammates who pull get both names."
	case rejected.IsBranch():
		return "Nothing is lost. Check that you may push to this host. " + signing
	}
	return fmt.Sprintf("Nothing is lost. If this host takes only branches, run `git ws push %s --branch`. %s", rejected.Remote, signing)
}
