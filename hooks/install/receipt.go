package install

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
)

// receipt is what one set-up did. It has no setting that was there already.
type receipt struct {
	Edits []edit `json:"edits"`
	// Made are the files and directories that did not exist.
	Made []string `json:"made"`
}

// readReceipt gives an empty receipt if there is none.
func (s *Setup) readReceipt(d *draft) (r receipt, file *draftFile, err error) {
	if file, err = d.open(filepath.Join(s.receiptDir, s.Client.Name+"-"+string(s.Scope)+".json")); err != nil || !file.before.exists {
		return r, file, err
	}
	if err := json.Unmarshal([]byte(file.before.text), &r); err != nil {
		return r, nil, fmt.Errorf("%s, the record of an earlier setup, is damaged (%w); delete it, and try again", file.path, err)
	}
	return r.withPaths(func(path string) string {
		if filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(s.Target.Top, path)
	}), file, nil
}

// writeReceipt names the worktree's files from its top, so that it can be moved or copied.
func (s *Setup) writeReceipt(file *draftFile, r receipt) error {
	text, err := json.MarshalIndent(r.withPaths(func(path string) string { return cmp.Or(s.fromTop(path), path) }), "", "  ")
	// A value that was replaced may be a secret.
	file.after, file.mode = content{string(text) + "\n", true}, 0o600
	return err
}

func (r receipt) withPaths(convert func(string) string) receipt {
	r.Edits, r.Made = slices.Clone(r.Edits), slices.Clone(r.Made)
	for i := range r.Edits {
		r.Edits[i].File = convert(r.Edits[i].File)
	}
	for i := range r.Made {
		r.Made[i] = convert(r.Made[i])
	}
	return r
}

// defaultReceipt stands in for the receipt of whoever committed the shared files.
func (s *Setup) defaultReceipt() (r receipt) {
	for _, wanted := range s.settings {
		r.Edits = append(r.Edits, edit{setting: wanted, Made: len(wanted.Path), Padded: true, Seeded: true})
		for path := wanted.File; s.fromTop(path) != ""; path = filepath.Dir(path) {
			r.Made = append(r.Made, path)
		}
	}
	return r
}

// undo takes the edits out of a draft, last first. It returns those that are no longer as they were made.
func (r receipt) undo(d *draft) (altered []Place, err error) {
	for _, done := range slices.Backward(r.Edits) {
		file, err := d.open(done.File)
		if err != nil {
			return nil, err
		}
		found, err := d.has(done.setting)
		if found {
			err = d.undo(done)
		} else if file.before.exists {
			altered = append(altered, done.place())
		}
		if err != nil {
			return nil, err
		}
		if table, left := leftoverTable(file.after.text, done); left {
			altered = append(altered, table)
		}
		if file.after.text == "" && slices.Contains(r.Made, file.path) {
			file.after = content{}
		}
	}
	return altered, nil
}

// noteMade adds what committing a draft will create.
func (r *receipt) noteMade(files ...*draftFile) {
	for _, file := range files {
		if !file.before.exists {
			r.Made = append(append(r.Made, file.path), missingDirs(file.path)...)
		}
	}
	slices.Sort(r.Made)
	r.Made = slices.Compact(r.Made)
}

// put adds to a draft those of the settings that it lacks, and notes them.
func (r *receipt) put(d *draft, settings ...setting) error {
	for _, wanted := range settings {
		if found, err := d.has(wanted); err != nil {
			return err
		} else if found {
			continue
		}
		done, err := d.put(wanted)
		if err != nil {
			return err
		}
		r.Edits = append(r.Edits, done)
	}
	return nil
}
