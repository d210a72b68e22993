package web

import "fmt"

// drafts returns the texts that wait to be sent, by their keys. The workspace keeps them
// and not the browser, whose storage would be lost with the port.
func (v *visit) drafts() (map[string]string, error) {
	drafts := map[string]string{}
	if v.ReadOnly {
		return drafts, nil
	}
	kept, err := v.ws.DraftKeys()
	if err != nil {
		return nil, err
	}
	for _, key := range kept {
		if drafts[key], err = v.ws.Draft(key); err != nil {
			return nil, err
		}
	}
	return drafts, nil
}

func (v *visit) keepDraft(req request) error {
	if err := v.ws.KeepDraft(req.Draft, req.Text); err != nil {
		return fmt.Errorf("the draft could not be saved: %w", err)
	}
	return v.reply(receipt{})
}
