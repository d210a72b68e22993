package agents

import (
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"sync"

	"github.com/coder/acp-go-sdk"
)

// Failure is what an agent's error means for its runner.
type Failure int

// The kinds of failure.
const (
	Fault Failure = iota // anything else, which a restart may cure
	NoLogin
	RateLimit
)

// The protocol has a code for a missing login, which not every agent uses, and none for a rate limit.
var (
	noLogin = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b401\b|unauthori[sz]ed|authenticat|not logged in|/login|api.?key`)
	})
	rateLimit = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b429\b|rate.?limit|too many requests|usage.?limit|quota|resource.exhausted|overloaded`)
	})
)

// AnnouncesFailure reports whether an update means that the turn has failed, and that the agent's
// next words say why. Codex ends such a turn as if all were well.
func AnnouncesFailure(update json.RawMessage) bool {
	var info struct {
		Meta struct {
			Codex struct{ ThreadStatus struct{ Type string } }
		} `json:"_meta"`
	}
	return json.Unmarshal(update, &info) == nil && info.Meta.Codex.ThreadStatus.Type == "systemError"
}

// Explain says what an error from an agent means, and gives it in the agent's own words.
func Explain(err error) (Failure, string) {
	refusal, answered := errors.AsType[*acp.RequestError](err)
	if !answered {
		return Fault, err.Error()
	}
	var data struct{ Details, Message, Error string }
	_ = json.Unmarshal(refusal.Data, &data) // Its shape is each agent's own.
	words := refusal.Message
	if more := cmp.Or(data.Details, data.Message, data.Error); more != "" {
		words += ": " + more
	}
	switch all := refusal.Error(); {
	case rateLimit().MatchString(all):
		return RateLimit, words
	case refusal.Code == acp.NewAuthRequired(nil).Code, noLogin().MatchString(all):
		return NoLogin, words
	}
	return Fault, words
}
