package web

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"git-ws/cmd/internal/run"
	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/writers"
)

// writerCard is a writer, with the button that starts or stops it if there can be one.
type writerCard struct {
	writers.WriterInfo
	Button *button
}

func (v *visit) writers() ([]writers.WriterInfo, error) {
	status, err := writers.StatusOf(v.ws, v.snapshot)
	if err != nil {
		return nil, err
	}
	return run.Writers(v.ws, status)
}

func (v *visit) writerCards() ([]writerCard, error) {
	listed, err := v.writers()
	if err != nil {
		return nil, err
	}
	cards := make([]writerCard, len(listed))
	for i, writer := range listed {
		cards[i].WriterInfo = writer
		switch {
		case writer.Run:
			cards[i].Button = &button{Label: "Stop", Request: request{Act: "stop", Writer: writer.Name}}
		case writer.Runnable && writer.Activity == writers.Gone:
			deliveries, err := writers.Deliveries(v.ws, writer.Name)
			if err != nil {
				return nil, err
			}
			cards[i].Button = new(startButton(deliveries[0]))
		}
	}
	return cards, nil
}

func startButton(gone writers.Delivery) button {
	start := button{Label: "Start", Request: request{Act: "start", Writer: gone.Writer}}
	if gone.Conversation != "" {
		start.Label = "Resume"
	}
	return start
}

// offers are the buttons that start a writer for work which no running one will hear of.
func (v *visit) offers(delivery writers.Delivery) (offers []button, err error) {
	var names []review.WriterName
	switch {
	case delivery.Status != writers.NotRunning:
	case delivery.Runnable:
		names = append(names, delivery.Writer)
	case delivery.Writer == "":
		names, err = run.Choices(v.Repo)
	}
	for _, delivery.Writer = range names {
		offer := startButton(delivery).primary(true)
		offer.Label += " " + string(delivery.Writer)
		offers = append(offers, offer)
	}
	return offers, err
}

// assignButtons address a question to each writer, to any, and to one that is yet to come.
func assignButtons(question review.Heading, writers []writers.WriterInfo) (row []button) {
	to := func(name review.WriterName) button {
		return on(question, cmp.Or(string(name), "Any writer"), "", request{Act: "assign", Text: string(name)})
	}
	for _, writer := range writers {
		row = append(row, to(writer.Name).primary(writer.Name == question.For()))
	}
	other := to("").asking("Assign to the writer named", "")
	other.Label = "Another…"
	return append(row, to("").primary(question.For() == ""), other)
}

// warnOfUnknown returns a warning if a question is being assigned to a name that no writer has.
func (v *visit) warnOfUnknown(name review.WriterName) (string, error) {
	listed, err := v.writers()
	if err != nil || name == "" || slices.ContainsFunc(listed, func(writer writers.WriterInfo) bool { return writer.Name == name }) {
		return "", err
	}
	return view.UnknownWriter(name) + " The question waits for one.", nil
}

// direct starts or stops a writer.
func (v *visit) direct(req request) error {
	name, err := review.ParseWriterName(string(req.Writer)) // With none, a stop would be for all.
	if err != nil {
		return err
	}
	if req.Act == "start" {
		if err := writers.Start(v.ws, name); err != nil {
			return declinedError{err}
		}
		return v.reply(receipt{Said: fmt.Sprintf("%s has been started.", name)})
	}
	stopped, err := writers.Stop(v.ws, name)
	if err != nil {
		return err
	}
	if len(stopped) == 0 {
		return v.reply(receipt{Said: fmt.Sprintf("%s was not running.", name)})
	}
	return v.reply(receipt{Said: fmt.Sprintf("%s has stopped.", name)})
}

// permissionCard is a call that a writer waits to make.
type permissionCard struct {
	Writer writers.WriterStatus
	// Call and Detail are split, so that a line end shows as one.
	Call, Detail []string
	Buttons      []button
}

func permissionCards(status writers.Status) (cards []permissionCard) {
	for _, writer := range status.Writers {
		asked := writer.Permission
		if asked == nil {
			continue
		}
		card := permissionCard{Writer: writer, Call: strings.Split(asked.Call, "\n"), Buttons: []button{
			{Label: "Permit", Request: request{Act: "permit", Permission: asked.ID}, Primary: true},
			{Label: "Deny", Request: request{Act: "deny", Permission: asked.ID}},
		}}
		if asked.Detail != "" {
			card.Detail = strings.Split(strings.TrimSuffix(asked.Detail, "\n"), "\n")
		}
		cards = append(cards, card)
	}
	return cards
}

// permit answers the request that was shown, and no other that has taken its place.
func (v *visit) permit(id writers.PermissionID, verdict writers.Verdict) error {
	writer, err := writers.Permit(v.ws, id, verdict)
	if err != nil {
		return err
	}
	return v.reply(receipt{Said: fmt.Sprintf("The call of %s was %s.", writer, verdict)})
}
