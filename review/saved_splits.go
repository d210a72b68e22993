package review

import "git-ws/org"

// repairSplits gives a heading back what it lost when another was typed in the middle of it,
// as Org's key for a new heading does at the end of a headline.
func (s *savedFile) repairSplits() {
	var above *org.Heading
	var visit func(nodes []*org.Heading)
	visit = func(nodes []*org.Heading) {
		for _, node := range nodes {
			if above != nil {
				s.repairSplit(above, node)
			}
			above = node
			visit(node.Children)
		}
	}
	visit(s.doc.Headings)
}

func (s *savedFile) repairSplit(above, node *org.Heading) {
	switch was := s.base[idOf(node)]; {
	case was.node != nil && idOf(above) == "" && above.Title() == was.node.Title() && node.Title() != was.node.Title():
		above.SwapProperties(node)
		if node.Level() == above.Level() {
			above.Children, node.Children = append(above.Children, node.Children...), nil
		}
	case was.node != nil || node.Level() == 1: // A new level-1 heading may be meant to take lines with it.
		return
	}
	was := s.base[idOf(above)]
	if was.node == nil {
		return
	}
	old, has, body := was.node.Body(), above.Body(), node.Body()
	var lost, own []org.Element
	for i, isLost := range missingFrom(has, old) {
		if isLost {
			lost = append(lost, old[i])
		}
	}
	if len(lost) == 0 {
		return
	}
	for i, isOwn := range missingFrom(lost, body) {
		if isOwn || isBlank(body[i]) {
			own = append(own, body[i])
		}
	}
	for i, isGone := range missingFrom(body, lost) {
		if !isGone {
			has = append(has, lost[i])
		}
	}
	above.SetBody(has)
	node.SetBody(own)
}
