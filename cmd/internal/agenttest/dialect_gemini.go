package agenttest

import (
	"encoding/json"
	"net/http"
	"strings"
)

// GenerateContent is the dialect of the Gemini API.
type GenerateContent struct{}

// Read implements [Dialect].
func (GenerateContent) Read(_ string, body []byte) (Request, error) {
	var wire struct {
		Tools    []struct{ FunctionDeclarations []struct{ Name string } }
		Contents []struct {
			Role  string
			Parts []struct {
				Text             string
				FunctionResponse struct {
					Response struct{ Output, Error string }
				}
			}
		}
	}
	if err := json.Unmarshal(body, &wire); err != nil {
		return Request{}, err
	}
	var request Request
	for _, group := range wire.Tools {
		for _, tool := range group.FunctionDeclarations {
			request.Tools = append(request.Tools, tool.Name)
		}
	}
	for _, content := range wire.Contents {
		for _, part := range content.Parts {
			result := part.FunctionResponse.Response
			request.News += part.Text + result.Output + result.Error + "\n"
		}
		if content.Role == "model" {
			request.News = ""
		}
	}
	request.Side = len(request.Tools) == 0
	return request, nil
}

// Write implements [Dialect].
func (GenerateContent) Write(w http.ResponseWriter, request Request, reply Reply) error {
	w.Header().Set("Content-Type", "application/json")
	if reply.Status != 0 {
		return writeFailure(w, reply.Status)
	}
	part := Args{"text": reply.Text}
	if reply.Tool != "" {
		part = Args{"functionCall": Args{"name": reply.Tool, "args": reply.Args}}
	}
	response := Args{
		"candidates":    []Args{{"content": Args{"role": "model", "parts": []Args{part}}, "finishReason": "STOP"}},
		"usageMetadata": Args{"promptTokenCount": len(request.Body) / 4},
	}
	if strings.HasSuffix(request.Path, ":streamGenerateContent") {
		return WriteEvents(w, response)
	}
	return json.NewEncoder(w).Encode(response)
}

func writeFailure(w http.ResponseWriter, status int) error {
	w.WriteHeader(status)
	return json.NewEncoder(w).Encode(Args{"error": Args{"code": status, "message": http.StatusText(status)}})
}
