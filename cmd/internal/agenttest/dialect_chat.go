package agenttest

import (
	"encoding/json"
	"net/http"
)

// ChatCompletions is the dialect of OpenAI's Chat Completions API.
type ChatCompletions struct{}

// Read implements [Dialect].
func (ChatCompletions) Read(_ string, body []byte) (Request, error) {
	var wire struct {
		Tools    []struct{ Function struct{ Name string } }
		Messages []struct {
			Role    string
			Content anthropicText // Text has the same two shapes here.
		}
	}
	if err := json.Unmarshal(body, &wire); err != nil {
		return Request{}, err
	}
	request := Request{Side: len(wire.Tools) == 0}
	for _, tool := range wire.Tools {
		request.Tools = append(request.Tools, tool.Function.Name)
	}
	for _, message := range wire.Messages {
		switch message.Role {
		case "assistant":
			request.News = ""
		case "user", "tool":
			request.News += string(message.Content) + "\n"
		}
	}
	return request, nil
}

// Write implements [Dialect].
func (ChatCompletions) Write(w http.ResponseWriter, _ Request, reply Reply) error {
	if reply.Status != 0 {
		return writeFailure(w, reply.Status)
	}
	choice := Args{"delta": Args{"content": reply.Text}, "finish_reason": "stop"}
	if reply.Tool != "" {
		arguments, err := json.Marshal(reply.Args)
		if err != nil {
			return err
		}
		call := Args{"index": 0, "id": "call_" + reply.ID, "type": "function", "function": Args{"name": reply.Tool, "arguments": string(arguments)}}
		choice = Args{"delta": Args{"tool_calls": []Args{call}}, "finish_reason": "tool_calls"}
	}
	return WriteEvents(w, Args{"id": reply.ID, "choices": []Args{choice}})
}
