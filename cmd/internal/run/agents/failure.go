package agents

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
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
	NoQuota // the account is used up, which no wait cures
	Unknown // the agent does not have the conversation, or whatever else the request named
)

// The protocol's codes. Gemini CLI gives the HTTP status of its model's API instead.
const (
	codeInWords       = 0 // ours, for a failure that an agent only told of
	codeNoLogin       = -32000
	codeNotFound      = -32002
	codeQuota         = -32003
	codeNoMethod      = -32601
	codeInvalidParams = -32602
)

var (
	// usedUp is the lack of credit that OpenAI's API sends as a 429. Google's API opens a mere
	// rate limit with the same sentence, and goes on differently.
	usedUp               = pattern(`\binsufficient_quota\b|exceeded your current quota, please check your plan and billing details\.( For more information on this error, read|"|$)`)
	status401, status429 = httpStatus("401"), httpStatus("429")
	// These are only for words that are known to be a model API's. Any others may be about a disk, or quote a path.
	apiNoLogin   = pattern(`(?i)\bunauthori[sz]ed\b|\(HTTP 401\)|\b(incorrect|invalid) (x-)?api[ -]key\b`)
	apiRateLimit = pattern(`(?i)\brate limit|\btoo many requests\b|\boverloaded\b`)
)

// httpStatus matches a number where it is given as a status, and not as a line of a file.
func httpStatus(number string) func() *regexp.Regexp {
	return pattern(`(?i)(^|: |\bstatus |\bstatus code |\bHTTP )` + number + `( |$)`)
}

func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

// failureData has what agents put in the data of an error.
type failureData struct {
	Details, Message, Error string
	// ErrorKind is the Claude adapter's, and ErrorName opencode's.
	ErrorKind, ErrorName string
	// ResetsAt is set for a quota that comes back by itself.
	ResetsAt string
}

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
	var data failureData
	if json.Unmarshal(refusal.Data, &data.Details) != nil {
		_ = json.Unmarshal(refusal.Data, &data) // Its shape is each agent's own.
	}
	words := refusal.Message
	if more := cmp.Or(data.Details, data.Message, data.Error); more != "" {
		words += ": " + more
	}
	if usedUp().MatchString(words) {
		return NoQuota, words
	}
	return cmp.Or(byCode(refusal.Code, data), byWords(words, refusal.Code == codeInWords || data.ErrorName == "APIError")), words
}

func byCode(code int, data failureData) Failure {
	switch {
	case code == codeNoLogin, code == http.StatusUnauthorized, data.ErrorKind == "authentication_failed", data.ErrorName == "ProviderAuthError":
		return NoLogin
	case code == http.StatusTooManyRequests, code == codeQuota && data.ResetsAt != "", data.ErrorKind == "rate_limit", data.ErrorKind == "overloaded":
		return RateLimit
	case code == codeQuota, data.ErrorKind == "billing_error":
		return NoQuota
	case code == codeNotFound, code == codeNoMethod, code == codeInvalidParams:
		return Unknown
	}
	return Fault
}

// byWords is for an agent that drops the code. From any other source than a model's API, only an HTTP status counts.
func byWords(words string, fromAPI bool) Failure {
	switch {
	case status429().MatchString(words), fromAPI && apiRateLimit().MatchString(words):
		return RateLimit
	case status401().MatchString(words), fromAPI && apiNoLogin().MatchString(words):
		return NoLogin
	}
	return Fault
}
