package agenttest

import (
	"encoding/json"
	"net/http"
	"strings"
)

// Responses is the dialect of OpenAI's Responses API. A tool in a namespace is NAMESPACE.TOOL.
type Responses struct{}

type responsesTool struct {
	Name  string
	Tools []responsesTool
}

// Read implements [Dialect].
func (Responses) Read(_ string, body []byte) (Request, error) {
	var wire struct {
		Tools []responsesTool
		Input []struct {
			Type, Role      string
			Tools           []responsesTool
			Content, Output anthropicText // These are a string or blocks of text, just as there.
		}
		Metadata struct {
			Turn string `json:"x-codex-turn-metadata"`
		} `json:"client_metadata"`
	}
	if err := json.Unmarshal(body, &wire); err != nil {
		return Request{}, err
	}
	var turn struct {
		Kind   string `json:"request_kind"`
		Source string `json:"thread_source"`
	}
	if err := json.Unmarshal([]byte(wire.Metadata.Turn), &turn); err != nil {
		return Request{}, err
	}
	request := Request{Side: turn.Kind != "turn" || turn.Source == "thread_title", Tools: responsesNames("", wire.Tools)}
	for _, item := range wire.Input {
		request.Tools = append(request.Tools, responsesNames("", item.Tools)...)
		request.News += string(item.Content + item.Output)
		if item.Role == "assistant" || item.Type == "function_call" {
			request.News = ""
		}
	}
	// The ACP adapter asks for its titles in ordinary turns.
	request.Side = request.Side || strings.Contains(request.News, "Your task is to generate a very short title")
	return request, nil
}

func responsesNames(prefix string, tools []responsesTool) (names []string) {
	for _, tool := range tools {
		if len(tool.Tools) == 0 {
			names = append(names, prefix+tool.Name)
		}
		names = append(names, responsesNames(tool.Name+".", tool.Tools)...)
	}
	return names
}

// Write implements [Dialect].
func (Responses) Write(w http.ResponseWriter, _ Request, reply Reply) error {
	if reply.Status != 0 {
		w.WriteHeader(reply.Status)
		return json.NewEncoder(w).Encode(Args{"error": Args{"message": http.StatusText(reply.Status)}})
	}
	item := Args{"type": "message", "role": "assistant", "content": []Args{{"type": "output_text", "text": reply.Text}}}
	if reply.Tool != "" {
		arguments, err := json.Marshal(reply.Args)
		if err != nil {
			return err
		}
		item = Args{"type": "function_call", "call_id": "call_" + reply.ID, "name": reply.Tool, "arguments": string(arguments)}
		if namespace, tool, nested := strings.Cut(reply.Tool, "."); nested {
			item["namespace"], item["name"] = namespace, tool
		}
	}
	response := Args{"id": "resp_" + reply.ID}
	return WriteEvents(w,
		Args{"type": "response.created", "response": response},
		Args{"type": "response.output_item.done", "item": item},
		Args{"type": "response.completed", "response": response},
	)
}
