package lsp

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/process"
	"git-ws/review/screen"
)

// This file is about free text, for which the protocol has no request. The user types it in a draft's
// file. An editor tells a server only of the kinds of file that it is set up for, so the file is watched too.

// sentOnSaving ends the guide. A file that has it was written whole, and by no screen that merely keeps the draft.
const sentOnSaving = "Saving this file sends it."

// beginDraft opens a file for a request's text, with whatever was typed for it before, here or in a screen.
func (s *server) beginDraft(request action.Request, prompt string) error {
	drafts := screen.DraftsOf(s.ws)
	guide := request.Quoted()
	if request.ID != "" {
		heading, err := s.snapshot.Find(request.ID)
		if err != nil {
			return err
		}
		if request, guide = screen.BeginOn(heading, request); heading.Top().Proposal() != nil {
			guide = append(guide, "", "Its proposal is in the thread.")
		}
	}
	untouched, last := request.Text, screen.DraftKey("")
	for _, open := range slices.Clone(s.drafts.open) {
		if open.ws.Name() != s.ws.Name() || !open.IsFor(request) {
			continue
		}
		if _, err := os.Stat(open.file); err == nil && open.prompt == prompt && slices.Equal(open.Request.Seen, request.Seen) {
			s.open(open.file, 1)
			return nil
		}
		s.drafts.forget(open)
		last = open.Key
		if err := drafts.Remove(open.Draft); err != nil {
			return err
		}
	}

	earlier, err := earlierTexts(drafts, request, last)
	if err != nil {
		return err
	} else if len(earlier) > 0 {
		request.Text, guide = earlier[0].Request.Text, earlier[0].WarnIfStale(s.snapshot.Workspace, guide)
	}

	// Each has a new name, or the editor would show the buffer that it still has of the last one.
	s.drafts.count++
	key := screen.DraftKey(fmt.Sprintf("%s~%d-%d", screen.KeyFor(request), os.Getpid(), s.drafts.count))
	file, err := drafts.WriteForEditor(screen.Draft{Key: key, Request: request}, slices.Concat([]string{prompt, ""}, guide, []string{"", sentOnSaving}))
	if err != nil {
		return err
	}
	for _, draft := range earlier {
		err = errors.Join(err, drafts.Remove(draft))
	}
	request.Text = untouched
	err = errors.Join(err, s.drafts.add(&openDraft{Draft: screen.Draft{Key: key, Request: request}, ws: s.ws, prompt: prompt, file: resolveLinks(file)}))
	s.open(file, 1)
	return err
}

// earlierTexts returns the draft to go on with: the text of its buffer and then that of its file, as far as there are any.
// Last is the one to take if there are several.
func earlierTexts(drafts screen.Drafts, request action.Request, last screen.DraftKey) ([]screen.Draft, error) {
	all, err := drafts.All()
	all = slices.DeleteFunc(all, func(draft screen.Draft) bool { return !draft.IsFor(request) || draft.Request.Text == "" })
	if len(all) == 0 {
		return nil, err
	}
	fileOf := func(draft screen.Draft) screen.DraftKey {
		return screen.DraftKey(strings.TrimSuffix(string(draft.Key), unsavedMark))
	}
	key := fileOf(all[max(slices.IndexFunc(all, func(draft screen.Draft) bool { return fileOf(draft) == last }), 0)])
	all = slices.DeleteFunc(all, func(draft screen.Draft) bool { return fileOf(draft) != key })
	slices.SortFunc(all, func(a, b screen.Draft) int { return cmp.Compare(b.Key, a.Key) })
	return all, err
}

// sendSaved sends each draft whose file an editor has written since it was last looked at.
func (s *server) sendSaved() (err error) {
	for _, draft := range slices.Clone(s.drafts.open) {
		if data, readErr := os.ReadFile(draft.file); readErr == nil && strings.Contains(string(data), sentOnSaving) {
			err = errors.Join(err, s.send(draft))
		} else if !errors.Is(readErr, fs.ErrNotExist) { // An editor may move the file aside as it saves.
			err = errors.Join(err, readErr)
		}
	}
	return err
}

// saved handles the editor's report of a save. Unlike a file event, that also sends a draft whose guide was deleted.
func (s *server) saved(doc *document) error {
	if draft := s.drafts.inFile(doc.file); draft != nil {
		return s.send(draft)
	}
	var owner int
	_, name, _ := strings.Cut(filepath.Base(doc.file), "~")
	if n, _ := fmt.Sscanf(name, "%d-", &owner); n == 0 || doc.path != "" || !strings.Contains(doc.text, sentOnSaving) {
		return nil
	}
	if _, err := os.Stat(doc.file); errors.Is(err, fs.ErrNotExist) { // This very save has been sent.
		return nil
	}
	running, err := process.All()
	if err != nil || owner != os.Getpid() && slices.ContainsFunc(running, func(p process.Process) bool { return p.ID == owner }) {
		return err // Another server watches it.
	}
	return errors.New("this draft is closed, so nothing was sent; pick the action again to go on with its text")
}

// send does nothing for a save that has been dealt with, since both the editor and the watcher tell of each.
func (s *server) send(draft *openDraft) error {
	info, err := os.Stat(draft.file)
	if err != nil || draft.written != nil && info.ModTime().Equal(draft.written.ModTime()) && info.Size() == draft.written.Size() {
		return err
	}
	draft.written = info
	drafts := screen.DraftsOf(draft.ws)
	saved, err := drafts.Get(draft.Key)
	if err != nil {
		return err
	}
	if err := drafts.Remove(draft.unsaved(draft.typed)); err != nil {
		return err
	}
	request := draft.Request
	if request.Text = strings.TrimRight(strings.TrimLeft(review.PlainText(saved.Request.Text), "\n"), " \t\n"); request.Text == "" {
		s.say(protocol.MessageTypeInfo, "The text is empty, so nothing was sent.")
		return nil
	}
	err = s.act(draft.ws, request)
	if err == nil {
		s.drafts.forget(draft)
		return drafts.Remove(saved)
	}
	refusal := review.RefusalIn(err)
	if s.reload(); refusal != nil && refusal.Reason == review.Unseen && refusal.About != "" && s.snapshot != nil && s.ws.Name() == draft.ws.Name() && !s.isShutDown {
		return errors.Join(fmt.Errorf("%w Your text is kept, above what it now says", err), s.beginDraft(draft.Request, draft.prompt))
	}
	return fmt.Errorf("%w · Your text is kept in %s", err, draft.file)
}
