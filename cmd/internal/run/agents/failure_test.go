package agents_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/coder/acp-go-sdk"

	"git-ws/cmd/internal/run/agents"
)

func TestExplain(t *testing.T) {
	const (
		noCredit = "You exceeded your current quota, please check your plan and billing details."
		opencode = `","data":{"service":"session","errorName":"APIError"}}`
	)
	for want, texts := range map[agents.Failure][]string{
		agents.NoLogin: {
			`{"code":-32000,"message":"Authentication required"}`,
			`{"code":401,"message":"{\"error\":{\"message\":\"Unauthorized\"}}"}`,
			`{"code":-32603,"message":"Internal error: Incorrect API key provided` + opencode,
		},
		agents.RateLimit: {
			`{"code":429,"message":"Slow down"}`,
			`{"code":429,"message":"` + noCredit + ` For more information on this error, head to the page on rate limits."}`,
			`{"code":-32603,"message":"Internal error: API Error: Request rejected (429)","data":{"errorKind":"rate_limit"}}`,
			`{"code":-32603,"message":"Internal error: Too Many Requests` + opencode,
			`{"code":-32003,"message":"Quota exceeded","data":{"poolId":"plan","resetsAt":"2030-01-01T00:00:00Z"}}`,
			`{"code":-32603,"message":"Request failed with status code 429"}`,
			`{"message":"exceeded retry limit, last status: 429 Too Many Requests"}`,
		},
		agents.NoQuota: {
			`{"code":-32003,"message":"Quota exceeded. Check your plan and billing details."}`,
			`{"code":429,"message":"{\"error\":{\"type\":\"insufficient_quota\"}}"}`,
			`{"code":-32603,"message":"Internal error: ` + noCredit + opencode,
		},
		agents.Unknown: {`{"code":-32002,"message":"Session not found: 401"}`},
		agents.Fault: {
			`{"code":-32603,"message":"Internal error: OpenCode service failure"}`,
			`{"code":-32603,"message":"EDQUOT: disk quota exceeded, write"}`,
			`{"code":-32603,"message":"ENOENT: no such file or directory, open 'src/auth/login.go'"}`,
			`{"code":500,"message":"cannot parse docs/rate limit.md:429: unauthorized token"}`,
			`{"message":"disk quota exceeded"}`,
		},
	} {
		for _, text := range texts {
			var refusal acp.RequestError
			if err := json.Unmarshal([]byte(text), &refusal); err != nil {
				t.Fatal(err)
			}
			if got, words := agents.Explain(&refusal); got != want || words != refusal.Message {
				t.Errorf("%s is %d, %q; want %d", text, got, words, want)
			}
		}
	}
	if got, _ := agents.Explain(errors.New("429 Too Many Requests")); got != agents.Fault {
		t.Errorf("an error that is not the agent's is %d", got)
	}
}

func TestExplainGivesTheCauseThatIsInTheData(t *testing.T) {
	for _, refusal := range []error{acp.NewInternalError("out of cheese"), acp.NewInternalError(map[string]string{"details": "out of cheese"})} {
		if _, words := agents.Explain(refusal); !strings.HasSuffix(words, ": out of cheese") {
			t.Errorf("%v is put as %q", refusal, words)
		}
	}
}
