package editing

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"git-ws/org"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/internal/local"
	"git-ws/review/workspace"
)

// stamp names one version of a mirror's file. Two of one commit differ, since each has saves of its own.
type stamp string

// stampKeyword holds the stamp in the file. It never reaches the workspace.
const stampKeyword = "COPY"

// version is what a stamp stands for. An unknown stamp has the zero value.
type version struct {
	Commit  review.Hash    `json:"commit"`
	Pending review.Pending `json:"pending"`
	// HasEnd is false for the first release's versions, which were written without [endLine].
	HasEnd bool `json:"has_end"`
	// Text is the file as it was written or, later, as it was last merged.
	Text digest `json:"text"`
	// Merged is the last save from this version as it was read, with ids. Tried is
	// one on its way to a commit, so that a kill cannot make its ids be given again.
	Merged []byte `json:"merged,omitempty"`
	Tried  []byte `json:"tried,omitempty"`
}

type digest string

func digestOf(text string) digest {
	sum := sha256.Sum256([]byte(text))
	return digest(hex.EncodeToString(sum[:16]))
}

// cutStamp goes by lines and parses nothing, since the text has yet to meet the limits.
func cutStamp(text string) (_ stamp, rest string) {
	front, headings := org.CutFront(review.PlainText(text))
	var value string
	var kept strings.Builder
	for line := range strings.Lines(front) {
		if found, isStamp := org.KeywordOf(line, stampKeyword); isStamp {
			value = cmp.Or(value, found)
		} else {
			kept.WriteString(line)
		}
	}
	return stamp(value), kept.String() + headings
}

func (m *Mirror) versionFile(stamp stamp) string {
	return m.dir + "/versions/" + string(digestOf(string(stamp))) + ".json"
}

func (m *Mirror) version(stamp stamp) (version, error) {
	return local.Load[version](m.state, m.versionFile(stamp))
}

func (m *Mirror) keep(stamp stamp, kept version) error {
	return local.SaveSynced(m.state, m.versionFile(stamp), kept)
}

// newVersion returns a snapshot's file with a new stamp.
func (m *Mirror) newVersion(snapshot *workspace.Snapshot) ([]byte, error) {
	stamp := stamp(strings.ToLower(rand.Text()))
	doc := org.Parse(snapshot.Text(), nil)
	doc.SetKeywords(stampKeyword)
	doc.PrependKeyword(stampKeyword, string(stamp))
	text := doc.Bytes()
	if !bytes.HasSuffix(text, []byte("\n")) {
		text = append(text, doc.LineEnd()...)
	}
	text = append(text, endLine+doc.LineEnd()...)
	return text, m.keep(stamp, version{Commit: snapshot.Commit, Pending: snapshot.Pending(), HasEnd: true, Text: digestOf(string(text))})
}

// merge commits what is new in a file, and returns the version that it was loaded from.
func (m *Mirror) merge(saved save) (version, error) {
	if saved.isBlank() {
		return version{}, errCutOff
	}
	stamp, text := cutStamp(saved.text)
	loaded, err := m.version(stamp)
	switch {
	case err != nil || loaded.Text == digestOf(saved.text):
		return loaded, err
	case loaded.Commit == "":
		return loaded, fmt.Errorf("the file is in an unknown encoding, or its #+%s: line is missing or unknown, so there is no telling what you changed; "+
			"put that right, or move the file away for a new one", stampKeyword)
	}
	if text, err = saved.whole(text, loaded); err != nil {
		return loaded, err
	}
	reading, err := m.read(loaded, text)
	if err != nil {
		return loaded, err
	}

	trying := loaded
	trying.Tried = reading.Intended().Bytes()
	if err := m.keep(stamp, trying); err != nil {
		return loaded, err
	}
	receipt, err := action.Do(m.ws, reading, m.urgency)
	if err == nil {
		loaded.Text, loaded.Merged, loaded.Tried = digestOf(saved.text), trying.Tried, nil
		m.tell(News{Merged: &receipt, KeptEarlier: reading.KeptEarlier()})
	}
	return loaded, errors.Join(err, m.keep(stamp, loaded), m.forgetOldVersions(stamp))
}

func (m *Mirror) read(loaded version, saved string) (review.ParsedEdit, error) {
	user, err := m.ws.Repo().User()
	if err != nil {
		return review.ParsedEdit{}, err
	}
	base, err := m.ws.ReadAt(string(loaded.Commit))
	if err != nil {
		return review.ParsedEdit{}, fmt.Errorf("what the file was made from is gone, so move it away for a new one: %w", err)
	}
	edit := review.Edit{Base: base.WithPending(loaded.Pending), Saved: saved}
	if edit.Merged, err = m.parse(loaded.Merged); err != nil {
		return review.ParsedEdit{}, err
	}
	if edit.Tried, err = m.parse(loaded.Tried); err != nil {
		return review.ParsedEdit{}, err
	}
	return edit.Parse(review.Env{By: review.Actor{Person: user}, Now: time.Now(), NewID: workspace.NewID})
}

func (m *Mirror) parse(text []byte) (*review.Workspace, error) {
	if text == nil {
		return nil, nil
	}
	return review.Parse(string(text), m.ws.Repo().Top())
}

// forgetOldVersions keeps the newest, up to a size that thousands fit in, and the one in use.
func (m *Mirror) forgetOldVersions(inUse stamp) error {
	const room, block = 32 << 20, 4 << 10
	dir, spared := path.Split(m.versionFile(inUse))
	entries, err := os.ReadDir(m.state.Path(dir))
	if err != nil {
		return local.UnlessMissing(err)
	}
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.Name() != spared {
			files = append(files, info)
		} else if local.UnlessMissing(err) != nil {
			return err
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var used int64
	for _, file := range files {
		used += max(file.Size(), block)
		if used > room {
			if err := local.UnlessMissing(os.Remove(m.state.Path(dir + file.Name()))); err != nil {
				return err
			}
		}
	}
	return nil
}
