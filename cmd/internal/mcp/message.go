package mcp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"regexp"

	"github.com/mark3labs/mcp-go/mcp"
)

const (
	longestMessage = 32 << 20
	readSize       = 64 << 10
	// edgeSize is how much is kept of each end of a message that is too large.
	edgeSize = 512
)

// message is one line of input. Of one that is too large, data holds only the two ends.
type message struct {
	data     []byte
	tooLarge bool
}

// readMessage reads a line in bounded memory. A last line with no end comes with io.EOF.
func readMessage(in *bufio.Reader) (message, error) {
	var read message
	for {
		chunk, err := in.ReadSlice('\n')
		read.data = append(read.data, bytes.TrimSuffix(chunk, []byte("\n"))...)
		if read.tooLarge || len(read.data) > longestMessage {
			read.tooLarge = true
			read.data = append(read.data[:edgeSize], read.data[len(read.data)-edgeSize:]...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			read.data = bytes.TrimSpace(read.data)
			return read, err
		}
	}
}

// idAtEdge finds the request's id among the plain members before or after its params.
// Without the id, the client could not tell which call was refused, and would wait on.
func (m message) idAtEdge() mcp.RequestId {
	const (
		id    = `\s*"id"\s*:\s*(-?\d+|"[^"\\]*")\s*`
		other = `\s*"\w+"\s*:\s*"[^"\\]*"\s*`
	)
	var found mcp.RequestId
	match := regexp.MustCompile(`^\{(?:` + other + `,)*` + id + `,|,` + id + `(?:,` + other + `)*\}$`).FindSubmatch(m.data)
	if match == nil || json.Unmarshal(bytes.Join(match[1:], nil), &found) != nil {
		return mcp.RequestId{}
	}
	return found
}

// clientResponse is the client's answer to a request of the server's.
type clientResponse struct {
	ID     mcp.RequestId
	Method string
	Result json.RawMessage
	Error  *struct{ Message string }
}

func responseIn(data []byte) (response clientResponse, found bool) {
	err := json.Unmarshal(data, &response)
	return response, err == nil && response.Method == "" && (response.Result != nil || response.Error != nil)
}
