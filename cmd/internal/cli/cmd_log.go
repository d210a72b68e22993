package cli

import (
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/view"
)

// logEntry is one commit of the history as JSON.
type logEntry struct {
	Commit review.Hash `json:"commit"`
	At     string      `json:"at"`
	By     string      `json:"by"`
	Act    review.Verb `json:"act"`
	IDs    []review.ID `json:"ids"`
	Text   string      `json:"text"`
}

func (a *app) logCommand() *cobra.Command {
	var most uint
	cmd := &cobra.Command{
		Use:               "log [ID] [-n COUNT]",
		Short:             "Tell the history in plain words, newest first",
		Long:              "With an ID, only what concerns that heading, even if it has been dropped.",
		Example:           "git ws log -n 10\ngit ws log k3v",
		Args:              takes("[ID]"),
		ValidArgsFunction: inOrder(a.completeIDs(anyHeading)),
		RunE:              func(_ *cobra.Command, args []string) error { return a.log(idsOf(args), most) },
	}
	cmd.Flags().UintVarP(&most, "max-count", "n", 0, "show at most `COUNT` commits")
	return a.withJSON(cmd)
}

func (a *app) log(ids []review.ID, most uint) error {
	ws, snapshot, err := a.read()
	if err != nil {
		return err
	}
	var unknown error // stands unless the history knows the id
	var id review.ID
	if len(ids) > 0 {
		heading, err := snapshot.Find(ids[0])
		refusal, refused := errors.AsType[*review.Refusal](err)
		switch {
		case err == nil:
			id = heading.ID()
		case refused && refusal.Reason == review.UnknownID && ids[0] != "":
			id, unknown = ids[0], err
		default:
			return err
		}
	}
	moments := concerning(ws.History(), id, most, unknown)
	if a.json {
		return a.logJSON(moments)
	}
	return a.printLog(moments, snapshot.Index())
}

// concerning narrows a history to the first moments that concern a heading; to all, for no id
// and no limit. If there are none it yields ifNone, unless that is nil.
func concerning(history iter.Seq2[view.Moment, error], id review.ID, most uint, ifNone error) iter.Seq2[view.Moment, error] {
	return func(yield func(view.Moment, error) bool) {
		var count uint
		for moment, err := range history {
			if err == nil && id != "" && !moment.Event.Concerns(id) {
				continue
			}
			count++
			if !yield(moment, err) || count == most {
				return
			}
		}
		if count == 0 && ifNone != nil {
			yield(view.Moment{}, ifNone)
		}
	}
}

func (a *app) logJSON(moments iter.Seq2[view.Moment, error]) error {
	entries := []logEntry{}
	for moment, err := range moments {
		if err != nil {
			return err
		}
		entries = append(entries, logEntry{
			Commit: moment.Commit, At: moment.At.UTC().Format(time.RFC3339), By: moment.By,
			Act: moment.Event.Verb, IDs: append([]review.ID{}, moment.Event.IDs...), Text: moment.Words(),
		})
	}
	return a.printJSON(field("log", entries))
}

func (a *app) printLog(moments iter.Seq2[view.Moment, error], index map[review.ID]review.Heading) error {
	const shortHash = 8
	p, err := a.paged()
	if err != nil {
		return err
	}
	get := func(id review.ID) (review.Heading, bool) {
		heading, found := index[id]
		return heading, found
	}
	for moment, err := range moments {
		if err != nil || p.failed() {
			return err
		}
		hash, at := string(moment.Commit[:shortHash])+"  ", clock(moment.At)+"  "
		p.flow(len(hash)+len(at), slices.Concat([]span{yellow.of(hash), dim.of(at), bold.of(moment.By + " ")}, eventSpans(moment.Event, get))...)
	}
	return nil
}
