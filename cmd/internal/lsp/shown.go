package lsp

import (
	"strings"
	"time"

	"go.lsp.dev/protocol"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/workspace"
)

// shown is what the editor has been given of one heading. Unlike a screen.Sight it holds on to no earlier
// workspace, of which a writer that is busy in a large one would soon have the server keep many.
type shown struct {
	// version has stood at its line since that time, and was last checked in that edition.
	version review.Digest
	since   time.Time
	edition workspace.Edition
	// read is the version in which the user last read the thread, if it waited on them then.
	read review.Digest
	// lenses are that edition's, without the title. An editor asks for them after every edit.
	lenses []protocol.Command
}

// noteShown records that a heading of the present snapshot is being shown.
func (s *server) noteShown(heading review.Heading) *shown {
	record := s.shown[heading.ID()]
	if record == nil {
		record = &shown{}
		s.shown[cloneID(heading.ID())] = record
	}
	if record.edition != s.snapshot.Edition() {
		if version := heading.Version(); version != record.version {
			record.version, record.since = version, s.clock.Now()
		}
		record.edition, record.lenses = s.snapshot.Edition(), nil
	}
	return record
}

// noteOwn records a heading as the user has just left it, which takes no time to notice.
func (s *server) noteOwn(heading review.Heading) {
	s.shown[cloneID(heading.ID())] = &shown{version: heading.Version(), since: s.clock.Now().Add(-s.clock.Reaction)}
}

// asSeen has a request refused if the user has read other words than it names, or has had no time to read those.
// A menu is made as it opens, and so names the latest version whatever was on screen before.
func (s *server) asSeen(request action.Request) action.Request {
	record := s.shown[request.ID]
	if record == nil || len(request.Seen) != 1 || request.Seen[0] != record.version {
		return request
	}
	if record.read != "" {
		request.Seen, record.read = action.Seen{record.read}, ""
	} else if !s.clock.VisibleLongEnough(record.since) {
		request.Seen = action.Seen{""}
	}
	return request
}

// cloneID copies an id, which is otherwise part of its workspace's whole text.
func cloneID(id review.ID) review.ID { return review.ID(strings.Clone(string(id))) }
