package review

import "slices"

// separateCopies leaves each id with the one heading that is its original. A copy is a new heading.
func (s *savedFile) separateCopies() error {
	// Questions and facts go first, since an entry is known by what it is under.
	if err := s.keepOriginals(s.Headings()); err != nil {
		return err
	}
	var entries []Heading
	for _, heading := range s.Headings() {
		entries = append(entries, heading.Entries()...)
	}
	return s.keepOriginals(entries)
}

func (s *savedFile) keepOriginals(headings []Heading) error {
	claims := map[ID][]Heading{}
	for _, heading := range headings {
		if was := s.base[heading.ID()]; was.node != nil && was.IsEntry() == heading.IsEntry() {
			claims[was.ID()] = append(claims[was.ID()], heading)
		}
	}
	for _, heading := range headings {
		id := heading.ID()
		if len(claims[id]) < 2 {
			continue
		}
		original, err := originalOf(s.base[id], claims[id])
		if err != nil {
			return err
		}
		for _, claim := range claims[id] {
			if claim != original {
				claim.node.SetProperty(propID, "")
			}
		}
		delete(claims, id)
	}
	return nil
}

// originalOf picks, of the headings that have an id, the one that is as it was, or else still has its title.
func originalOf(was Heading, claims []Heading) (Heading, error) {
	whole := was.Org()
	for _, isLike := range []func(Heading) bool{
		func(h Heading) bool { return h.Top().ID() == was.Top().ID() },
		func(h Heading) bool { return h.Title() == was.Title() },
		func(h Heading) bool { return sameLines(h.Org(), whole) },
	} {
		if alike := slices.DeleteFunc(slices.Clone(claims), func(h Heading) bool { return !isLike(h) }); len(alike) > 0 {
			claims = alike
		}
	}
	if first := claims[0].Org(); slices.ContainsFunc(claims[1:], func(h Heading) bool { return !sameLines(h.Org(), first) }) {
		return Heading{}, refuse(BadInput, "%s and %s both have the id %s, and both were changed. Remove the :ID: line from the copy.",
			shortQuote(claims[0].Title()), shortQuote(claims[1].Title()), withoutControls(string(was.ID())))
	}
	return claims[0], nil
}
