package lsp

import (
	"strings"

	"go.lsp.dev/protocol"

	"git-ws/review/view"
)

// say shows the user a line.
func (s *server) say(kind protocol.MessageType, text string) {
	s.client.notify(protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: kind, Message: plainLine(text)})
}

// report tells the user why something that they did has failed, if it has.
func (s *server) report(err error) {
	if err != nil {
		s.say(protocol.MessageTypeWarning, err.Error())
	}
}

// reportOnce is [server.report] for what nobody asked for, and may happen at every key.
func (s *server) reportOnce(err error) {
	if err == nil || err.Error() == s.trouble {
		return
	}
	kind := protocol.MessageTypeWarning
	if s.trouble = err.Error(); s.snapshot == nil {
		kind = protocol.MessageTypeInfo
	}
	s.say(kind, source+": "+s.trouble)
}

// plainLine makes a message one line in which no editor finds a link or a tag. Some draw messages as Markdown or HTML.
func plainLine(text string) string {
	return view.Safe(strings.NewReplacer("\n", " ", "](", "] (", "<", "‹").Replace(text))
}
