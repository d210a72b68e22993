package api

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"git-ws/review"
)

// MaxMessageSize leaves room for the longest text, or a large unsaved file, at JSON's worst of six bytes for one.
const MaxMessageSize = 16 << 20

const (
	rpcVersion = "2.0"
	// maxBatch bounds the results that are held until the last of a batch is there.
	maxBatch = 1000
)

// request is a call or, with no id, a notification. One that is malformed has only a fault, and its id if that could be read.
type request struct {
	id     json.RawMessage
	method string
	params json.RawMessage
	fault  *Error
}

func (r request) wantsAnswer() bool { return r.id != nil || r.fault != nil }

type response struct {
	Version string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id"`
	// Result is a pointer, so that null is one.
	Result *any   `json:"result,omitempty"`
	Error  *Error `json:"error,omitempty"`
}

type notification struct {
	Version string `json:"jsonrpc"`
	Method  string `json:"method"`
	Params  State  `json:"params"`
}

func respond(id json.RawMessage, result any, err error) response {
	if err != nil {
		return response{Version: rpcVersion, ID: id, Error: ErrorOf(err)}
	}
	return response{Version: rpcVersion, ID: id, Result: &result}
}

func malformed(id json.RawMessage, code int, message string) request {
	return request{id: id, fault: newError(code, BadMessage, message)}
}

// parse reads a message, which has at least one request.
func parse(message []byte) (requests []request, isBatch bool) {
	var batch []json.RawMessage
	switch {
	case len(message) > MaxMessageSize:
		return []request{{id: leadingID(message), fault: newError(codeRequest, review.TooLarge, fmt.Sprintf("A message is limited to %d MiB.", MaxMessageSize>>20))}}, false
	case !utf8.Valid(message): // To decode it would change the user's text.
		return []request{malformed(parseRequest(message).id, codeParse, "That is not UTF-8.")}, false
	case !json.Valid(message):
		return []request{malformed(nil, codeParse, "That is not JSON. Send one whole message on each line.")}, false
	case !bytes.HasPrefix(bytes.TrimSpace(message), []byte("[")):
		return []request{parseRequest(message)}, false
	case json.Unmarshal(message, &batch) != nil || len(batch) == 0 || len(batch) > maxBatch:
		return []request{malformed(nil, codeRequest, fmt.Sprintf("A batch has from 1 to %d requests.", maxBatch))}, false
	}
	for _, each := range batch {
		requests = append(requests, parseRequest(each))
	}
	return requests, true
}

// leadingID finds the id in the start of a message, so that a client need not wait for an answer that it cannot match.
func leadingID(start []byte) json.RawMessage {
	id := gjson.GetBytes(start, "id")
	if id.Type != gjson.Number && id.Type != gjson.String || id.Index+len(id.Raw) == len(start) || !json.Valid([]byte(id.Raw)) || !utf8.ValidString(id.Raw) {
		return nil
	}
	return json.RawMessage(id.Raw)
}

func parseRequest(message []byte) request {
	var members map[string]json.RawMessage // A struct would match its keys in any case.
	if err := json.Unmarshal(message, &members); err != nil || members == nil {
		return malformed(nil, codeRequest, "A request is a JSON object.")
	}
	parsed := request{id: members["id"], params: members["params"]}
	var version string
	switch {
	case parsed.id != nil && (bytes.IndexByte([]byte("{[tf"), parsed.id[0]) >= 0 || !utf8.Valid(parsed.id)):
		return malformed(nil, codeRequest, "A request's id is a string or a number.")
	case json.Unmarshal(members["jsonrpc"], &version) != nil || version != rpcVersion:
		return malformed(parsed.id, codeRequest, `A request needs "jsonrpc": "2.0".`)
	case json.Unmarshal(members["method"], &parsed.method) != nil || parsed.method == "":
		return malformed(parsed.id, codeRequest, "A request needs the name of a method.")
	}
	return parsed
}

// write writes a message and its line end.
func write(out *bufio.Writer, message any) error {
	if answer, is := message.(*response); is && answer.Result != nil {
		if listing, isLazy := (*answer.Result).(*lazyListing); isLazy {
			fmt.Fprintf(out, `{"jsonrpc":%q,"id":%s,"result":`, rpcVersion, answer.ID)
			defer fmt.Fprintln(out, "}")
			return listing.write(out)
		}
	}
	return newEncoder(out).Encode(message)
}

func newEncoder(to io.Writer) *json.Encoder {
	encoder := json.NewEncoder(to)
	encoder.SetEscapeHTML(false)
	return encoder
}
