package githubtest

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"git-ws/review/team/forge"
)

// view is the state as one token sees it.
type view struct {
	*State
	viewer string
	writes bool
}

func notFound(what string) refusal {
	return refusal{Type: "NOT_FOUND", Message: "Could not resolve to " + what + "."}
}

func (v view) query() object {
	return object{
		"viewer": user(v.viewer),
		"node":   func(a arguments) any { return v.node(a.text("id")) },
		"repository": func(a arguments) any {
			if !strings.EqualFold(a.text("owner"), Repository.Owner) || !strings.EqualFold(a.text("name"), Repository.Name) {
				return notFound("a Repository with the name '" + a.text("owner") + "/" + a.text("name") + "'")
			}
			return object{typeName: "Repository", "pullRequest": v.pullByNumber, "pullRequests": v.pulls}
		},
	}
}

func (v view) pullByNumber(a arguments) any {
	if n := a.number("number"); 0 < n && n <= len(v.Pulls) {
		return v.pull(v.Pulls[n-1])
	}
	return notFound("a PullRequest with the number of " + a.text("number"))
}

func (v view) pulls(a arguments) any {
	return connection(v, a, "PullRequest", where(v.Pulls, func(p *Pull) bool {
		return p.Head.Name == a.text("headRefName") && inStates(a, p.stateName())
	}), v.pull)
}

func inStates(a arguments, state string) bool {
	return a["states"] == nil || slices.Contains(a.list("states"), any(state))
}

func (p *Pull) stateName() string {
	if p.Closed {
		return "CLOSED"
	}
	return "OPEN"
}

// find returns the pull request that has an id, and the review or thread if it is one of theirs.
func (v view) find(id string) (*Pull, *Review, *Thread) {
	for _, p := range v.Pulls {
		if p.ID == id {
			return p, nil, nil
		}
		if i := slices.IndexFunc(p.Reviews, func(r *Review) bool { return r.ID == id && r.isSeenBy(v.viewer) }); i >= 0 {
			return p, p.Reviews[i], nil
		}
		if i := slices.IndexFunc(p.Threads, func(t *Thread) bool { return t.ID == id }); i >= 0 {
			return p, nil, p.Threads[i]
		}
	}
	return nil, nil, nil
}

func noNode(id string) refusal { return notFound("a node with the global id of '" + id + "'") }

func (v view) node(id string) any {
	switch p, r, t := v.find(id); {
	case r != nil:
		return v.review(p, r)
	case t != nil:
		return v.thread(p, t)
	case p != nil:
		return v.pull(p)
	}
	return noNode(id)
}

// connection is a page of a list. A cursor is the number of items before it.
func connection[T any](v view, a arguments, kind string, items []T, show func(T) object) any {
	size := max(a.number("first"), a.number("last"))
	page := object{typeName: kind + "Connection", "totalCount": len(items)}
	if size > 100 {
		return refusal{Type: "EXCESSIVE_PAGINATION", Message: "Requesting more than 100 records exceeds the limit."}
	}
	if size == 0 {
		return page
	}
	from := min(a.number("after"), len(items))
	to := min(from+min(size, v.PageSize), len(items))
	if a["last"] != nil {
		from, to = max(len(items)-size, 0), len(items)
	} else if v.EmptyPages && a["after"] == nil && size > 1 {
		to = 0
	}
	nodes := []object{}
	for _, item := range items[from:to] {
		nodes = append(nodes, show(item))
	}
	page["nodes"], page["pageInfo"] = nodes, object{typeName: "PageInfo", "hasNextPage": to < len(items), "endCursor": unless(len(items) == 0, fmt.Sprint(to))}
	return page
}

func unless(missing bool, value any) any {
	if missing {
		return nil
	}
	return value
}

// user has the login in capitals for a name.
func user(login string) any {
	if name, isBot := strings.CutSuffix(login, "[bot]"); isBot {
		return object{typeName: "Bot", "login": name}
	}
	return unless(login == "", object{typeName: "User", "login": login, "name": strings.ToUpper(login)})
}

func commit(id string) any { return unless(id == "", object{typeName: "Commit", "oid": id}) }

func repository(r forge.Repository) any {
	return unless(r.Name == "", object{typeName: "Repository", "name": r.Name, "owner": user(r.Owner)})
}

func (v view) pull(p *Pull) object {
	return object{
		typeName: "PullRequest", "id": p.ID, "number": p.Number, "title": p.Title, "url": p.URL(), "state": p.stateName(), "author": user(p.Author),
		"baseRefName": p.Base.Name, "baseRefOid": p.Base.Commit, "baseRepository": repository(p.Base.Repository),
		"headRefName": p.Head.Name, "headRefOid": p.Head.Commit, "headRepository": repository(p.Head.Repository),
		"reviewThreads": func(a arguments) any {
			seen := where(p.Threads, func(t *Thread) bool { return len(t.seenBy(v.viewer)) > 0 })
			return connection(v, a, "PullRequestReviewThread", seen, func(t *Thread) object { return v.thread(p, t) })
		},
		"reviews": func(a arguments) any {
			seen := where(p.Reviews, func(r *Review) bool {
				return r.isSeenBy(v.viewer) && inStates(a, r.State) && (a["author"] == nil || a.text("author") == r.Author)
			})
			return connection(v, a, "PullRequestReview", seen, func(r *Review) object { return v.review(p, r) })
		},
		"comments": func(a arguments) any {
			return connection(v, a, "IssueComment", p.Comments, func(c *Comment) object { return said(p, "IssueComment", c) })
		},
	}
}

func said(p *Pull, kind string, c *Comment) object {
	return object{typeName: kind, "id": c.ID, "body": c.Body, "url": p.URL() + "#" + c.ID, "author": user(c.Author), "createdAt": c.At.Format(time.RFC3339)}
}

func (v view) review(p *Pull, r *Review) object {
	o := said(p, "PullRequestReview", &r.Comment)
	o["state"], o["commit"], o["submittedAt"] = r.State, commit(r.Commit), unless(r.State == Pending, o["createdAt"])
	o["pullRequest"] = func(arguments) any { return v.pull(p) }
	o["comments"] = func(a arguments) any {
		return connection(v, a, "PullRequestReviewComment", p.commentsIn(r), func(c *Comment) object { return onCode(p, c) })
	}
	return o
}

func onCode(p *Pull, c *Comment) object {
	o := said(p, "PullRequestReviewComment", c)
	if o["state"] = "SUBMITTED"; c.Review.State == Pending {
		o["state"] = Pending
	}
	return o
}

func (v view) thread(p *Pull, t *Thread) object {
	side, other := "RIGHT", "LEFT"
	if t.At.Side == forge.Old {
		side, other = other, side
	}
	startSide, subject, head := side, "LINE", p.Head.Commit
	if t.StartsOnOtherSide {
		startSide = other
	}
	if t.At.Line == 0 {
		subject = "FILE"
	}
	if t.Outdated {
		head = t.Commit
	}
	last, single := max(t.At.Line, t.At.EndLine, 1), t.At.EndLine == 0 // A whole file's thread has line 1.
	return object{
		typeName: "PullRequestReviewThread", "id": t.ID, "path": t.At.Path, "subjectType": subject,
		"isOutdated": t.Outdated, "isResolved": t.Resolved, "diffSide": side, "startDiffSide": unless(single, startSide),
		"line": unless(t.Outdated, last+t.Moved), "startLine": unless(t.Outdated || single, t.At.Line+t.Moved),
		"originalLine": last, "originalStartLine": unless(single, t.At.Line),
		"comments": func(a arguments) any {
			return connection(v, a, "PullRequestReviewComment", t.seenBy(v.viewer), func(c *Comment) object {
				o := onCode(p, c)
				o["diffHunk"], o["originalCommit"], o["commit"] = t.Hunk, commit(t.Commit), commit(head)
				return o
			})
		},
	}
}
