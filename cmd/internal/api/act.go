package api

import (
	"cmp"
	"slices"

	"git-ws/cmd/internal/reports"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/screen"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// longestTitle is how much of a heading's title a receipt quotes.
const longestTitle = 60

// Receipt is the result of an act.
type Receipt struct {
	reports.Written
	Changed    bool               `json:"changed" jsonschema:"False if nothing was committed"`
	Said       string             `json:"said" jsonschema:"What happened and who will hear of it, in one line for the user"`
	Warnings   []string           `json:"warnings,omitempty" jsonschema:"For the user to know. The act was carried out, so do not send it again."`
	Deliveries []writers.Delivery `json:"deliveries,omitempty" jsonschema:"How each writer will hear"`
	Next       screen.Cursor      `json:"next" jsonschema:"Where a screen that was on the heading goes now"`
}

// actMethods has a method for each request. Review is a read as well, and has its own row.
func actMethods() (all []method) {
	slow := []action.Name{action.Apply, action.Revert, action.Approve, action.PushPR, action.Finish, action.Start, action.Stop, action.Viewed, action.PullPR}
	for _, entry := range action.Table() {
		if entry.Name == action.Review {
			continue
		}
		act := defineWith(string(entry.Name), aboutActs[entry.Name], entry.Keys(), func(c *call, request action.Request) (Receipt, error) {
			request.Name = entry.Name
			return c.execute(request)
		})
		act.writes, act.slow = true, slices.Contains(slow, entry.Name)
		all = append(all, act)
	}
	return all
}

func (c *call) execute(request action.Request) (Receipt, error) {
	ws, err := c.workspaceFor(request)
	if err != nil {
		return Receipt{}, err
	}
	done, err := action.Execute(ws, request)
	if err != nil {
		return Receipt{}, err
	}
	if request.Text != "" {
		if err := screen.DraftsOf(ws).Discard(request.Text, request.ID); err != nil {
			done.Warnings = append(done.Warnings, err.Error())
		}
	}
	var from screen.Cursor
	if heading, err := done.Before.Find(cmp.Or(append([]review.ID{request.ID}, request.IDs...)...)); err == nil {
		from.ID = heading.Top().ID()
	}
	return Receipt{
		Written: reports.Written{ID: done.ID, Commit: done.Commit, Workspace: ws.Name()}, Changed: done.Changed,
		Said: done.Words(longestTitle), Warnings: done.Warnings, Deliveries: done.Deliveries, Next: from.After(done),
	}, nil
}

// workspaceFor makes the first workspace for a request that a review can begin with, as its command does.
func (c *call) workspaceFor(request action.Request) (*workspace.Workspace, error) {
	if !request.IsNewHeading() && request.Name != action.Viewed && request.Name != action.Review {
		return c.Workspace(c.name)
	}
	repo, err := c.Repo()
	if err != nil {
		return nil, err
	}
	ws, _, err := repo.SelectOrMake(cmp.Or(c.name, c.opts.Name))
	return ws, err
}

var aboutActs = map[action.Name]string{
	action.Accept:       "Accepts what a pull has brought, so that writers here go by it.",
	action.Apply:        "Makes a proposed change in the working tree, all or nothing. `text` is a note for the writer.",
	action.Reject:       "Turns a proposed change down.",
	action.Yes:          "Answers yes. It settles a finished question, and approves a plan.",
	action.No:           "Answers no. It sends a plan back with its comments.",
	action.Revert:       "Reverses a proposal that was applied.",
	action.Answer:       "Answers a question, and hands it to the writer. On a fact it raises a subject.",
	action.Comment:      "Comments on some lines of a plan.",
	action.What:         "Asks what a heading means, or the words in `text`.",
	action.Settle:       "Says that questions or notes need nothing more.",
	action.Later:        "Puts questions off.",
	action.Read:         "Marks facts, notes or a tour as read.",
	action.Pin:          "Keeps facts, even when nothing links to them.",
	action.Priority:     "Sets a priority. `text` is its letter, or `none`.",
	action.Assign:       "Addresses a question to a writer. `text` is its name, or `none`.",
	action.Set:          "Sets the fields of a heading.",
	action.Reword:       "Changes the words of a heading or an answer.",
	action.Drop:         "Removes questions, facts or answers.",
	action.Move:         "Moves a heading past its neighbour. `text` is `up` or `down`.",
	action.Raise:        "Raises a subject for the writer. It makes the branch's workspace if there is none.",
	action.SetPlan:      "Puts up the Markdown in `text` as a plan or, with `id`, as a new version of one.",
	action.Note:         "Leaves a note for people, which no writer sees.",
	action.Hold:         "Holds new subjects back until `send`.",
	action.Send:         "Hands the subjects that were held back to the writer.",
	action.Approve:      "Approves the change under review.",
	action.PushPR:       "Posts on the pull request what the preview with that `digest` showed, as one review.",
	action.PickPR:       "Has the next `pr-push` post some words, or with `undo` keeps them private.",
	action.Undo:         "Reverses the user's last act, or a commit of the workspace.",
	action.Clean:        "Drops the settled questions and spent facts that `agreed` names. `acts` offers it with those.",
	action.Finish:       "Ends the review, and stops its writers. `acts` offers it with what that leaves open.",
	action.SetGoal:      "Sets the goal or, with no `text`, removes it.",
	action.SetShared:    "Sets shared values. Each line of `text` is KEY=VALUE.",
	action.AddField:     "Declares a field.",
	action.RemoveField:  "Removes a field.",
	action.AddOption:    "Adds the option in `text` to a select.",
	action.RemoveOption: "Removes the option in `text` from a select.",
	action.AddRule:      "Adds a rule.",
	action.ChangeRule:   "Changes a rule.",
	action.RemoveRule:   "Removes a rule.",
	action.Approval:     "Lets writers change files only through proposals.",
	action.PullPR:       "Brings in a pull request's threads, reviews and verdicts. `text` is its number or address; left out, it is the workspace's or the branch's.",
	action.Viewed:       "Marks files as viewed.",
	action.ForgetCheck:  "Removes a check. `text` is its name, or the id of its run.",
	action.Nudge:        "Tells every running writer the goal, and what is left.",
	action.Start:        "Starts a writer in the background.",
	action.Stop:         "Stops a writer.",
	action.Permit:       "Allows the call that a writer waits to make.",
	action.Deny:         "Denies the call that a writer waits to make.",
}
