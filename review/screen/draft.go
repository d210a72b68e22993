package screen

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/internal/local"
	"git-ws/review/workspace"
)

// DraftKey names a draft. Every interface uses the same, so that a text begun in one can be finished in another.
type DraftKey string

// copyMark and a number follow the key of a second text for the same thing.
const copyMark = "~"

// Draft is a request whose text has been typed, and not sent.
type Draft struct {
	Key DraftKey `json:"key"`
	// Request has the text, the code that it is on, and the version that the user saw on beginning it.
	Request action.Request `json:"request"`
}

// isEmpty reports whether a draft has neither a text nor the ticks of a proposal.
func (d Draft) isEmpty() bool { return d.Request.Text == "" && d.Request.Only == nil }

// KeyFor names the draft of a request. All that a user says on a heading shares one, be it an answer or a note.
func KeyFor(request action.Request) DraftKey {
	switch {
	case request.IsNewHeading() && request.Code != nil:
		return DraftKey(fmt.Sprintf("subject-%s", request.Code.Digest()))
	case request.IsNewHeading() && request.Content != nil && len(request.At) > 0:
		// Whatever else is edited, selecting the same code again finds it.
		return DraftKey(fmt.Sprintf("subject-%s", review.DigestOf(fmt.Sprintln(request.At[0].File, request.Quoted()))))
	case request.IsNewHeading(): // A subject can become a note as it is typed.
		return "subject"
	case request.Name == action.Comment:
		return DraftKey(fmt.Sprintf("comment-%s-%s", request.ID, review.Lines{First: request.Line, Last: request.EndLine}))
	case request.Name == action.Reword:
		return DraftKey("reword-" + request.ID)
	case request.ID != "":
		return DraftKey("reply-" + request.ID)
	}
	return DraftKey(request.Name)
}

// IsStale reports whether what the draft is about has changed or gone since it was begun. A screen must say so.
func (d Draft) IsStale(ws *review.Workspace) bool {
	for i, id := range d.Request.Targets() {
		if i >= len(d.Request.Seen) || ws.CheckSeen(id, d.Request.Seen[i]) != nil {
			return true
		}
	}
	return false
}

// Drafts are a workspace's unsent texts, in this clone. Each is a text file,
// which an editor can open, beside a file with the rest of its request.
type Drafts struct {
	state local.State
	dir   string
}

// DraftsOf returns the drafts of a workspace.
func DraftsOf(ws *workspace.Workspace) Drafts { return Drafts{ws.Repo().State(), ws.OwnDir("drafts")} }

const textSuffix, requestSuffix = ".txt", ".json"

func (d Drafts) file(key DraftKey) string { return d.dir + "/" + url.QueryEscape(string(key)) }

// TextFile is the path of a draft's text, for an editor. Its directory exists.
func (d Drafts) TextFile(key DraftKey) (string, error) {
	return d.state.Path(d.file(key) + textSuffix), d.state.MakeDir(d.state.Path(d.dir))
}

// All returns every draft, by key.
func (d Drafts) All() (drafts []Draft, _ error) {
	names, err := fs.Glob(os.DirFS(d.state.Path(d.dir)), "*"+textSuffix)
	for _, name := range names {
		key, nameErr := url.QueryUnescape(strings.TrimSuffix(name, textSuffix))
		draft, readErr := d.Get(DraftKey(key))
		if err = errors.Join(err, nameErr, readErr); !draft.isEmpty() {
			drafts = append(drafts, draft)
		}
	}
	return drafts, err
}

// For returns the draft to go on with for a request. If there is none, it is a new one with no text.
func (d Drafts) For(request action.Request) (Draft, error) {
	all, err := d.All()
	if i := slices.IndexFunc(all, func(draft Draft) bool { return draft.IsFor(request) }); i >= 0 {
		return all[i], err
	}
	request.Text = ""
	return Draft{KeyFor(request), request}, err
}

// IsFor reports whether a request would go on with the draft.
func (d Draft) IsFor(request action.Request) bool {
	key := KeyFor(request)
	return d.Key == key || strings.HasPrefix(string(d.Key), string(key)+copyMark) || KeyFor(d.Request) == key
}

// Get reads a draft. A text that an editor has made far too long to send is put aside, and the error says where.
func (d Drafts) Get(key DraftKey) (Draft, error) {
	path := d.state.Path(d.file(key) + textSuffix)
	if info, err := os.Stat(path); err == nil && info.Size() > 2*review.MaxTextSize {
		aside := path + ".too-long"
		return Draft{Key: key}, cmp.Or(os.Rename(path, aside), fmt.Errorf("the text is over the limit of 1 MiB; it is kept as %s", aside))
	}
	text, textErr := os.ReadFile(path)
	request, err := local.Load[action.Request](d.state, d.file(key)+requestSuffix)
	if request.Name == "" {
		request = requestOf(key)
	}
	request.Text = WithoutGuide(string(text))
	return Draft{key, request}, errors.Join(local.UnlessMissing(textErr), err)
}

// requestOf tells from its key what a draft is for, where nothing else says.
func requestOf(key DraftKey) action.Request {
	first, _, _ := strings.Cut(string(key), copyMark)
	switch kind, id, _ := strings.Cut(first, "-"); kind {
	case "reply", "answer", "note":
		return action.Request{Name: action.Answer, ID: review.ID(id)}
	case "reword":
		return action.Request{Name: action.Reword, ID: review.ID(id)}
	case string(action.SetShared):
		return action.Request{Name: action.SetShared}
	case "goal":
		return action.Request{Name: action.SetGoal}
	}
	return action.Request{Name: action.Raise}
}

// Keep saves a draft or, with no text and no ticks, removes it. Replaces is the text that the caller last read or kept
// under its key. If another tab or screen has put another there since, both stay: the key that is returned is then a new one.
func (d Drafts) Keep(draft Draft, replaces string) (key DraftKey, _ error) {
	key, text := draft.Key, draft.Request.Text
	err := d.state.Locked(d.dir+".all", func() error {
		for copies := 2; ; copies++ {
			kept, err := d.Get(key)
			if err != nil {
				return err
			}
			if found := kept.Request.Text; found == "" || found == text || found == replaces && key == draft.Key {
				break
			} else if text == "" {
				return nil
			}
			first, _, _ := strings.Cut(string(draft.Key), copyMark)
			key = DraftKey(first + copyMark + strconv.Itoa(copies))
		}
		if !draft.isEmpty() {
			return d.write(key, draft.Request)
		}
		return d.remove(key)
	})
	if err != nil {
		return draft.Key, fmt.Errorf("the draft could not be saved: %w", err)
	}
	return key, nil
}

// write saves a request's text in one file, and the rest of it in another.
func (d Drafts) write(key DraftKey, request action.Request) error {
	file, text := d.file(key), request.Text
	request.Text = ""
	return errors.Join(local.SavePrivate(d.state, file+requestSuffix, request), d.state.WritePrivate(file+textSuffix, []byte(text)))
}

func (d Drafts) remove(key DraftKey) (err error) {
	for _, suffix := range []string{textSuffix, requestSuffix} {
		err = errors.Join(err, local.UnlessMissing(os.Remove(d.state.Path(d.file(key)+suffix))))
	}
	return err
}

// Remove removes a draft, unless another text has taken its place.
func (d Drafts) Remove(draft Draft) error {
	_, err := d.Keep(Draft{Key: draft.Key}, draft.Request.Text)
	return err
}

// Discard removes any draft of a text that has just been sent on the heading whose id starts so.
func (d Drafts) Discard(text string, id review.ID) error {
	all, err := d.All()
	for _, draft := range all {
		if draft.Request.Text == text && draft.Request.ID.HasPrefix(id) {
			err = errors.Join(err, d.Remove(draft))
		}
	}
	return err
}
