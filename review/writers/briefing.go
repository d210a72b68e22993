package writers

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"git-ws/review"
	"git-ws/review/prompt"
	"git-ws/review/workspace"
)

const (
	memoryKey       = "ws.memory"
	maxInstructions = 64 << 10
)

// OwedBriefing returns the briefing if the writer's session is yet to get it, and notes that it now has.
// One that does not fit stays owed, for the reply to the writer's next call.
func (w *Writer) OwedBriefing(fits func(briefing string) bool) (string, error) {
	if state, err := w.session.state(); err != nil || state.Briefed {
		return "", err
	}
	briefing, err := w.briefing()
	if err != nil || !fits(briefing) {
		return "", err
	}
	var owed bool
	err = w.session.update(func(_ *roster, own *sessionState) {
		if owed = !own.Briefed; owed {
			own.Briefed, own.Briefings = true, own.Briefings+1
		}
	})
	if !owed || err != nil {
		return "", err
	}
	return briefing, nil
}

func (w *Writer) briefing() (string, error) {
	profile, err := w.Profile()
	if err != nil {
		return "", err
	}
	role := prompt.Role{Sets: profile.Sets}
	if role.Skills, err = profile.readSkills(); err != nil {
		return "", err
	}
	if role.Instructions, err = profile.readInstructions(); err != nil {
		return "", err
	}
	if w.state.Run != nil {
		role.Branch = w.state.Run.Branch
	}
	for _, name := range profile.Delegates {
		delegate, err := LoadProfile(w.repo, name)
		if err != nil {
			return "", err
		}
		role.Delegates = append(role.Delegates, prompt.Delegate{Name: name, Description: delegate.Description})
	}
	pinned, err := pinnedFacts(w.Workspace)
	if _, missing := errors.AsType[*workspace.UnknownError](err); missing {
		err = nil // [MemoryOf] tells the user.
	}
	return prompt.Brief(role, pinned), err
}

func (p Profile) readInstructions() (_ string, err error) {
	if p.Instructions == "" {
		return "", nil
	}
	defer func() {
		if err != nil {
			err = fmt.Errorf("read the instructions that %s names: %w", profileKey(p.Name, "instructions"), err)
		}
	}()
	data, err := readStart(p.Instructions, maxInstructions+1)
	if err != nil {
		return "", err
	}
	if len(data) > maxInstructions {
		return "", fmt.Errorf("%s is over the limit of 64 KiB; shorten it", p.Instructions)
	}
	if !utf8.Valid(data) {
		return "", fmt.Errorf("%s is not UTF-8; save it as that", p.Instructions)
	}
	return strings.TrimSpace(review.PlainText(string(data))), nil
}

// readStart reads at most the first bytes of a file.
func readStart(path string, bytes int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, bytes))
	return data, errors.Join(err, file.Close())
}

// pinnedFacts returns the pinned facts that writers here are given: those of the
// repository's memory, then the workspace's own. The latter come even with an error.
func pinnedFacts(ws *workspace.Workspace) ([]review.Heading, error) {
	snapshot, err := ws.Read()
	if err != nil {
		return nil, err
	}
	own := snapshot.Accepted().Where(review.Heading.IsPinned)
	config, err := ws.Repo().Config()
	name := config.Get(memoryKey)
	if err != nil || name == "" || name == string(ws.Name()) {
		return own, err
	}
	shared, err := ws.Repo().Select(name)
	if err == nil {
		snapshot, err = shared.Read()
	}
	if err != nil {
		return own, fmt.Errorf("%s: %w", memoryKey, err)
	}
	return append(snapshot.Accepted().Where(review.Heading.IsPinned), own...), nil
}

// Memory is how much a new session is told of pinned facts.
type Memory struct {
	Facts      int `json:"facts"`
	Characters int `json:"characters"`
	// Advice asks the user to prune them, or to mend ws.memory. It is "" when all is well.
	Advice string `json:"advice,omitempty"`
}

// MemoryOf measures what a new session in this workspace is told of pinned facts.
func MemoryOf(ws *workspace.Workspace) (Memory, error) {
	pinned, err := pinnedFacts(ws)
	memory := Memory{Facts: len(pinned), Characters: utf8.RuneCountInString(prompt.Memory(pinned))}
	if unknown, missing := errors.AsType[*workspace.UnknownError](err); missing && unknown.Name != ws.Name() {
		memory.Advice = fmt.Sprintf("%s names %s, which does not exist. Make it with `git ws new %[2]s`, or unset that.", memoryKey, unknown.Name)
		return memory, nil
	}
	if memory.Characters > prompt.MemoryLimit {
		memory.Advice = fmt.Sprintf("Every new session is given %d characters of pinned facts. Prune them to %d with `git ws pin --undo ID`.",
			memory.Characters, prompt.MemoryLimit)
	}
	return memory, err
}
