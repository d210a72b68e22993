package agenttest

import (
	"encoding/json"
	"net/http"
	"strings"
)

// Anthropic is the dialect of the Messages API.
type Anthropic struct{}

// anthropicText is the text of some content, which is a string or a list of blocks.
type anthropicText string

func (t *anthropicText) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return json.Unmarshal(data, (*string)(t))
	}
	var blocks []struct{ Text, Content anthropicText }
	err := json.Unmarshal(data, &blocks)
	for _, block := range blocks {
		*t += block.Text + block.Content + "\n"
	}
	return err
}

// Read implements [Dialect].
func (Anthropic) Read(path string, body []byte) (Request, error) {
	var wire struct {
		Tools    []struct{ Name string }
		Messages []struct {
			Role    string
			Content anthropicText
		}
	}
	if err := json.Unmarshal(body, &wire); err != nil {
		return Request{}, err
	}
	var request Request
	for _, tool := range wire.Tools {
		request.Tools = append(request.Tools, tool.Name)
	}
	for _, message := range wire.Messages {
		request.News += string(message.Content)
		if message.Role == "assistant" {
			request.News = ""
		}
	}
	// A request to compact keeps its tools, for the sake of the prompt cache.
	compacts := strings.Contains(request.News, "create a detailed summary of")
	request.Side = path != "/v1/messages" || len(request.Tools) == 0 || compacts
	return request, nil
}

// Write implements [Dialect].
func (Anthropic) Write(w http.ResponseWriter, _ Request, reply Reply) error {
	if reply.Status != 0 {
		w.Header().Set("X-Should-Retry", "false")
		w.WriteHeader(reply.Status)
		return json.NewEncoder(w).Encode(Args{"type": "error", "error": Args{"message": http.StatusText(reply.Status)}})
	}
	block, delta, stop := Args{"type": "text", "text": ""}, Args{"type": "text_delta", "text": reply.Text}, "end_turn"
	if reply.Tool != "" {
		input, err := json.Marshal(reply.Args)
		if err != nil {
			return err
		}
		block = Args{"type": "tool_use", "id": "toolu_" + reply.ID, "name": reply.Tool, "input": Args{}}
		delta, stop = Args{"type": "input_json_delta", "partial_json": string(input)}, "tool_use"
	}
	usage := Args{"input_tokens": 10, "output_tokens": 10}
	return WriteEvents(w,
		Args{"type": "message_start", "message": Args{
			"id": "msg_" + reply.ID, "type": "message", "role": "assistant", "model": "scripted", "content": []Args{}, "usage": usage,
		}},
		Args{"type": "content_block_start", "index": 0, "content_block": block},
		Args{"type": "content_block_delta", "index": 0, "delta": delta},
		Args{"type": "content_block_stop", "index": 0},
		Args{"type": "message_delta", "delta": Args{"stop_reason": stop}, "usage": usage},
		Args{"type": "message_stop"},
	)
}
