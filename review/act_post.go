package review

import "strconv"

// Pick has the next push to the pull request post some words. With Undo, they stay private.
type Pick struct {
	IDs  []ID
	Undo bool
}

func (act Pick) apply(e *edit) error {
	headings, err := e.findAll(act.IDs)
	if err != nil {
		return err
	}
	verb, choice := Picked, e.By.Person.Email
	if act.Undo {
		verb, choice = Unpicked, keptPrivate
	}
	for _, heading := range headings {
		if why := heading.whyNotPick(e.By.Person); why != "" {
			return refuse(BadInput, "%s %s", heading.reference(), why)
		}
		heading.Identity().node.SetProperty(propPost, choice)
	}
	e.setEvent(verb, "", headings...)
	return nil
}

// CanBePicked reports whether the user has a choice about posting the words.
func (h Heading) CanBePicked() bool { return h.ws.PullRequest() != "" && h.whyNotPick(h.ws.user) == "" }

func (h Heading) whyNotPick(user Person) string {
	words := h
	if !h.IsEntry() {
		words = h.Opening()
	}
	switch top := h.Top(); {
	case top.IsPlan() || !top.keepsAnswers() && !top.IsFact():
		return "is no comment. Only notes, subjects, questions, facts and what is under them are posted."
	case h.IsPosted() || words.IsFromForge():
		return "is on the pull request already. Change or delete it there."
	case !words.isPostableBy(user):
		return "has somebody else's words, which are not posted in your name."
	}
	return ""
}

// RecordPosted notes what a push has seen on a pull request. It passes over headings that have gone meanwhile.
type RecordPosted struct {
	PullRequest PullRequest
	// Words are the [Heading.Identity] of each.
	Words   []ID
	Threads []PostedThread
}

// PostedThread is how a heading's thread stands on the forge.
type PostedThread struct {
	Heading  ID
	Thread   ForgeID
	URL      string
	Resolved bool
	// ByHand is what the forge's API could not do.
	ByHand Resolution
}

func (act RecordPosted) apply(e *edit) error {
	if e.PullRequest() != act.PullRequest {
		e.doc.SetKeywords(keyPullRequest, webAddress(string(act.PullRequest)))
	}
	index := e.Index()
	for _, id := range act.Words {
		if words, found := index[id]; found {
			words.node.SetProperty(propPosted, strconv.Itoa(act.PullRequest.Number()))
		}
	}
	for _, thread := range act.Threads {
		if heading, found := index[thread.Heading]; found {
			source := heading.Source()
			if source.Thread != thread.Thread {
				source.Thread, source.URL = thread.Thread, thread.URL
			}
			source.Resolved = thread.Resolved
			heading.setSource(source)
			heading.node.SetProperty(propByHand, string(thread.ByHand))
		}
	}
	e.setEvent(Posted, "#"+strconv.Itoa(act.PullRequest.Number()))
	return nil
}
