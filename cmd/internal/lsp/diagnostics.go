package lsp

import (
	"go.lsp.dev/protocol"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/view"
)

// publish brings the editor's diagnostics up to date.
func (s *server) publish() {
	for _, doc := range s.documents {
		if !doc.isPublished && !s.isShutDown {
			placed, err := s.placedIn(doc)
			s.reportOnce(err)
			s.show(doc, placed)
		}
	}
}

// show uses the two severities that no compiler fails a build for.
func (s *server) show(doc *document, all []code.Placed) {
	hadDiagnostics := doc.hasDiagnostics
	if doc.isPublished, doc.hasDiagnostics = true, len(all) > 0; !hadDiagnostics && !doc.hasDiagnostics {
		return
	}
	diagnostics := make([]protocol.Diagnostic, len(all))
	for i, placed := range all {
		severity := protocol.DiagnosticSeverityHint
		if s.waiting[placed.Heading.ID()] {
			severity = protocol.DiagnosticSeverityInformation
		}
		diagnostics[i] = protocol.Diagnostic{
			Range: doc.rangeOf(placed.Lines.First), Severity: severity, Source: protocol.NewOptional(source),
			Code: protocol.String(view.Safe(string(placed.Heading.ID()))), Message: protocol.String(summary(placed)),
		}
	}
	s.client.notify(protocol.MethodTextDocumentPublishDiagnostics, &protocol.PublishDiagnosticsParams{
		URI: doc.uri, Version: protocol.NewOptional(doc.version), Diagnostics: diagnostics,
	})
}

// summary is a heading on one line, as in "Asked: Is five enough? (changed)".
func summary(placed code.Placed) string {
	const longestTitle = 200
	text := placed.Heading.State().Label() + ": " + review.Shorten(placed.Heading.Title(), longestTitle)
	if placed.Lines.First > 0 || placed.Now.IsLost() { // A file as a whole changes with every key.
		text += screen.DriftSuffix(placed.Now)
	}
	return view.Safe(text)
}
