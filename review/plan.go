package review

import (
	"slices"
	"strings"

	"git-ws/org"
)

// PlanKind is stated by a question that asks for a long text to be approved. It has a question's
// states and acts, so [Heading.Kind] calls it one. Its earlier wordings are its earlier versions.
const PlanKind Kind = "plan"

// MaxPlanSize is the limit on a plan's text, in bytes.
const MaxPlanSize = 32 << 10

const planLanguage = "markdown"

// The properties of an answer under a plan.
const (
	propPlan    = "PLAN"
	propVerdict = "PLAN_VERDICT"
	propLines   = "PLAN_LINES"
)

// PlanText is one version of a plan: Markdown, by line.
type PlanText []string

func (t PlanText) String() string { return strings.Join(t, "\n") }

// Digest stands for the text.
func (t PlanText) Digest() Digest { return DigestOf(t.String()) }

// Is reports whether a text, however it was saved, is this one.
func (t PlanText) Is(text string) bool {
	parsed, err := ParsePlan(text)
	return err == nil && slices.Equal(t, parsed)
}

// OfferedPlan is the plan with which a writer has asked to leave its client's plan mode.
type OfferedPlan struct {
	ID ID `json:"id"`
	// Text stands for the text as the client sent it.
	Text Digest `json:"text"`
}

// Is reports whether a client's text is the one that was offered.
func (o OfferedPlan) Is(text string) bool { return o.Text == DigestOf(text) }

// PlanStatus says where the present version of a plan stands.
type PlanStatus string

// The statuses of a plan. The last two are also the words of the answer that decides it.
const (
	PlanOpen     PlanStatus = "open"
	PlanApproved PlanStatus = "approved"
	PlanSentBack PlanStatus = "sent back"
)

// IsPlan reports whether the heading is a plan.
func (h Heading) IsPlan() bool {
	return h.parent == nil && h.node.PropertiesContain("_") && h.node.State() != "" && strings.EqualFold(h.node.Property(propKind), string(PlanKind))
}

// StatedKind is [Heading.Kind], but tells a plan from other questions.
func (h Heading) StatedKind() Kind {
	if h.IsPlan() {
		return PlanKind
	}
	return h.Kind()
}

func isPlanBlock(element org.Element) bool {
	name, parameters := element.Name()
	return name == "src" && slices.Equal(parameters, []string{planLanguage})
}

// planVerdict is what an answer under a plan has decided, or "".
func (h Heading) planVerdict() PlanStatus {
	if verdict := PlanStatus(h.node.Property(propVerdict)); h.Kind() == AnswerKind && (verdict == PlanApproved || verdict == PlanSentBack) {
		return verdict
	}
	return ""
}

// saidOnPlan stands for the version of the plan that an answer was given on.
func (h Heading) saidOnPlan() Digest { return Digest(h.node.Property(propPlan)) }

// PlanStatus is "" for a heading that is no plan. An approval holds for just the text that it was given on.
// A plan that is its writer's again without one has been sent back, in whatever words.
func (h Heading) PlanStatus() PlanStatus {
	if !h.IsPlan() {
		return ""
	}
	present, verdict := h.Body().Plan.Digest(), PlanOpen
	for _, entry := range h.SinceWording() {
		if entry.planVerdict() != "" && entry.saidOnPlan() == present {
			verdict = entry.planVerdict()
		}
	}
	switch {
	case verdict == PlanApproved:
		return PlanApproved
	case h.State().Turn() == WritersTurn:
		return PlanSentBack
	}
	return PlanOpen
}

// AwaitsApproval reports whether a yes would approve the heading as a plan.
func (h Heading) AwaitsApproval() bool {
	return h.IsPlan() && h.State() != Closing && h.PlanStatus() != PlanApproved
}

// CanBeSentBack reports whether a no would send the heading back as a plan. That takes back
// an approval, unless the writer has since asked something under it, which the no then answers.
func (h Heading) CanBeSentBack() bool {
	return h.AwaitsApproval() || h.IsPlan() && h.State().Turn() == WritersTurn
}

// IsEarlierPlan reports whether an entry is a version that its plan has since left behind.
func (h Heading) IsEarlierPlan() bool {
	return h.IsEntry() && h.Top().IsPlan() && len(h.Body().Plan) > 0
}

// PlanVersions returns every version of a plan, oldest first. The last is the present one.
func (h Heading) PlanVersions() (versions []PlanText) {
	if !h.IsPlan() {
		return nil
	}
	for _, entry := range h.Entries() {
		if text := entry.Body().Plan; len(text) > 0 {
			versions = append(versions, text)
		}
	}
	return slices.CompactFunc(append(versions, h.Body().Plan), slices.Equal)
}

// ApprovedPlan returns the version of a plan that was approved last and not then sent back, or nil.
func (h Heading) ApprovedPlan() PlanText {
	if !h.IsPlan() {
		return nil
	}
	versions, sentBack := h.PlanVersions(), map[int]bool{-1: true}
	for _, answer := range slices.Backward(h.Answers()) {
		switch i := versionOf(answer, versions); {
		case answer.planVerdict() == PlanSentBack:
			sentBack[i] = true
		case answer.planVerdict() == PlanApproved && !sentBack[i]:
			return versions[i]
		}
	}
	return nil
}

// PlanBefore returns the version to compare a plan with: the last earlier one that a user
// has commented or decided on, or else the one before. It is nil for a first version.
func (h Heading) PlanBefore() PlanText {
	versions := h.PlanVersions()
	if len(versions) < 2 {
		return nil
	}
	earlier := versions[:len(versions)-1]
	for _, answer := range slices.Backward(h.Answers()) {
		if i := versionOf(answer, earlier); i >= 0 && !slices.Equal(earlier[i], versions[len(earlier)]) {
			return earlier[i]
		}
	}
	return earlier[len(earlier)-1]
}

// versionOf finds the version that an answer was given on, or gives -1.
func versionOf(answer Heading, versions []PlanText) int {
	if digest := answer.saidOnPlan(); digest != "" {
		for i, version := range slices.Backward(versions) {
			if version.Digest() == digest {
				return i
			}
		}
	}
	return -1
}
