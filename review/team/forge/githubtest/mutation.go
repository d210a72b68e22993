package githubtest

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"git-ws/review/team/forge"
)

func unprocessable(why string) refusal { return refusal{Type: "UNPROCESSABLE", Message: why} }

func (v view) mutation() object {
	root := object{}
	for name, change := range map[string]resolver{
		"addPullRequestReview":            v.begin,
		"addPullRequestReviewThread":      v.inPending(v.addThread),
		"addPullRequestReviewThreadReply": v.inPending(v.addReply),
		"submitPullRequestReview":         v.inPending(v.submit),
		"deletePullRequestReview":         v.inPending(discard),
		"resolveReviewThread":             v.resolve(true),
		"unresolveReviewThread":           v.resolve(false),
	} {
		root[name] = func(a arguments) any {
			input := argumentsIn(a["input"])
			if !v.writes {
				return refusal{Type: "FORBIDDEN", Message: "Resource not accessible by personal access token"}
			}
			if slices.ContainsFunc(append(input.list("threads"), a["input"]), func(part any) bool {
				return utf8.RuneCountInString(argumentsIn(part).text("body")) > 65536
			}) {
				return unprocessable("Body is too long (maximum is 65536 characters)")
			}
			result := change(input)
			if payload, ok := result.(object); ok {
				payload[typeName], payload["clientMutationId"] = strings.ToUpper(name[:1])+name[1:]+"Payload", nil
			}
			return result
		}
	}
	return root
}

func (v view) begin(input arguments) any {
	p, _, _ := v.find(input.text("pullRequestId"))
	if p == nil {
		return noNode(input.text("pullRequestId"))
	}
	if slices.ContainsFunc(p.Reviews, func(r *Review) bool { return r.State == Pending && r.Author == v.viewer }) {
		return unprocessable("User can only have one pending review per pull request")
	}
	r := p.Review(v.viewer, Pending, input.text("body"))
	r.Commit = cmp.Or(input.text("commitOID"), r.Commit)
	for _, draft := range input.list("threads") {
		v.addThread(p, r, argumentsIn(draft))
	}
	return object{"pullRequestReview": v.review(p, r)}
}

func (v view) inPending(change func(*Pull, *Review, arguments) any) resolver {
	return func(input arguments) any {
		p, r, _ := v.find(input.text("pullRequestReviewId"))
		if r == nil {
			return noNode(input.text("pullRequestReviewId"))
		}
		if r.State != Pending {
			return unprocessable("The review is not pending")
		}
		return change(p, r, input)
	}
}

func (v view) drops(input arguments) bool { return v.Drops != nil && v.Drops(input.text("body")) }

func (v view) addThread(p *Pull, r *Review, input arguments) any {
	at := forge.Lines{Path: input.text("path"), Side: forge.New, Line: input.number("line")}
	if input.text("side") == "LEFT" {
		at.Side = forge.Old
	}
	start := input.number("startLine")
	if v.drops(input) || (at.Line == 0) != (input.text("subjectType") == "FILE") || start > 0 && start >= at.Line {
		return object{"thread": nil}
	}
	if start > 0 {
		at.Line, at.EndLine = start, at.Line
	}
	t := p.Start(r, at, input.text("body"))
	t.StartsOnOtherSide = start > 0 && (input.text("startSide") == "LEFT") != (at.Side == forge.Old)
	return object{"thread": v.thread(p, t)}
}

func (v view) addReply(p *Pull, r *Review, input arguments) any {
	in, _, t := v.find(input.text("pullRequestReviewThreadId"))
	if t == nil || in != p {
		return noNode(input.text("pullRequestReviewThreadId"))
	}
	if v.drops(input) {
		return object{"comment": nil}
	}
	return object{"comment": onCode(p, p.Reply(r, t, input.text("body")))}
}

// submit keeps a pending review's text if it is given none.
func (v view) submit(p *Pull, r *Review, input arguments) any {
	event, body := input.text("event"), input.text("body")
	switch {
	case event != "COMMENT" && p.Author == v.viewer:
		return unprocessable("Can not approve or request changes on your own pull request")
	case body == "" && (event == "REQUEST_CHANGES" || event == "COMMENT" && len(p.commentsIn(r)) == 0):
		return unprocessable("You need to leave a comment indicating the requested changes.")
	}
	r.State = map[string]string{"COMMENT": "COMMENTED", "APPROVE": "APPROVED", "REQUEST_CHANGES": "CHANGES_REQUESTED"}[event]
	r.Body = cmp.Or(body, r.Body)
	return object{"pullRequestReview": v.review(p, r)}
}

func discard(p *Pull, r *Review, _ arguments) any {
	for _, t := range p.Threads {
		t.Comments = where(t.Comments, func(c *Comment) bool { return c.Review != r })
	}
	p.Threads = where(p.Threads, func(t *Thread) bool { return len(t.Comments) > 0 })
	p.Reviews = where(p.Reviews, func(other *Review) bool { return other != r })
	return object{}
}

func (v view) resolve(resolved bool) resolver {
	return func(input arguments) any {
		_, _, t := v.find(input.text("threadId"))
		if t == nil {
			return noNode(input.text("threadId"))
		}
		t.Resolved = resolved
		return object{}
	}
}
