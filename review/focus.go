package review

import "git-ws/org"

// Focus returns the file cut down to its front matter and the question that the writer holds, if it holds one.
// While the writer [WriterView.IsUndisturbed], that is all that decides whether a call of its may go ahead.
func (v WriterView) Focus() (text []byte, holds bool) {
	held, holds := v.Held()
	if !holds {
		return nil, false
	}
	doc := *v.Workspace.doc
	doc.Headings = []*org.Heading{held.node}
	return doc.Bytes(), true
}

// IsUndisturbed reports whether the writer is on the question that it believes it holds, with nothing to hear at its next step.
func (v WriterView) IsUndisturbed() bool {
	_, news := v.News()
	r := v.Record
	return r.Held.ID != "" && !news && !r.Nudged && r.Denial == "" && r.OwesRevspec == "" && len(r.Notices)+len(r.Awaits) == 0
}
