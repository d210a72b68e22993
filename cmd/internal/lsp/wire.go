package lsp

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// maxMessage bounds one message, and so the size of a buffer that is followed.
const maxMessage = 8 << 20

// incoming is a message, or what was wrong with one.
type incoming struct {
	message jsonrpc2.Message
	fault   *jsonrpc2.Error
	// mayBeEdit says that what was skipped may have been a buffer's new text.
	mayBeEdit bool
}

// readMessage reads one frame. The library's own reader gives up at the first bad one; this fails only when the input does.
func readMessage(in *bufio.Reader) (incoming, error) {
	length, err := readHeader(in)
	switch {
	case err != nil:
		return incoming{}, err
	case length < 0:
		return incoming{fault: jsonrpc2.NewError(jsonrpc2.ParseError, "The message has no Content-Length that can be read.")}, nil
	case length > maxMessage:
		opening, peekErr := in.Peek(in.Size())
		skipped := incoming{
			fault:     jsonrpc2.Errorf(jsonrpc2.InvalidRequest, "The message is over the limit of %d MiB, and was skipped.", maxMessage>>20),
			mayBeEdit: !bytes.Contains(opening, []byte(`didOpen"`)) && !bytes.Contains(opening, []byte(`"languageId":`)),
		}
		_, err := io.CopyN(io.Discard, in, length)
		return skipped, errors.Join(peekErr, err)
	}
	body := make([]byte, length)
	if _, err := io.ReadFull(in, body); err != nil {
		return incoming{}, err
	}
	message, err := jsonrpc2.DecodeMessage(body)
	if err != nil {
		return incoming{fault: jsonrpc2.Errorf(jsonrpc2.ParseError, "That is not a JSON-RPC message: %v.", err)}, nil
	}
	return incoming{message: message}, nil
}

// readHeader returns the length of the body, or -1. It finds the field anywhere in a
// line, since the body of a frame that had none runs into the header of the next.
func readHeader(in *bufio.Reader) (length int64, _ error) {
	const field, longestField = "content-length:", 64
	length, started := -1, false
	var line []byte
	for {
		piece, err := in.ReadSlice('\n')
		line = append(line[max(len(line)-longestField, 0):], piece...)
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		} else if err != nil {
			return 0, err
		}
		text := bytes.ToLower(bytes.TrimSpace(line))
		if line = nil; len(text) == 0 && started {
			return length, nil
		}
		started = len(text) > 0
		if at := bytes.LastIndex(text, []byte(field)); at >= 0 {
			if length, err = strconv.ParseInt(string(bytes.TrimSpace(text[at+len(field):])), 10, 64); err != nil {
				length = -1
			}
		}
	}
}

// client is the editor, as something to write to. After the first failure it writes no more, and the server ends.
type client struct {
	out    io.Writer
	err    error
	lastID int64
	// awaited has what to do with the response to each request that is open.
	awaited map[jsonrpc2.ID]func(*jsonrpc2.Response) error
}

func (c *client) write(message jsonrpc2.Message) {
	if c.err == nil {
		body := jsonrpc2.AppendMessage(nil, message)
		if _, c.err = fmt.Fprintf(c.out, "Content-Length: %d\r\n\r\n", len(body)); c.err == nil {
			_, c.err = c.out.Write(body)
		}
	}
}

// encode takes any of the protocol's types, or what is encoded already.
func (c *client) encode(value any) jsonrpc2.RawMessage {
	if data, isEncoded := value.(jsonrpc2.RawMessage); isEncoded {
		return data
	}
	data, err := protocol.Marshal(value)
	c.err = errors.Join(c.err, err)
	return data
}

func jsonArray(values [][]byte) jsonrpc2.RawMessage {
	return slices.Concat([]byte("["), bytes.Join(values, []byte(",")), []byte("]"))
}

func (c *client) notify(method string, params any) {
	c.write(jsonrpc2.NewNotification(method, c.encode(params)))
}

// call does not wait. Then is given the response, if one ever comes.
func (c *client) call(method string, params jsonrpc2.RawMessage, then func(*jsonrpc2.Response) error) {
	c.lastID++
	id := jsonrpc2.NewNumberID(c.lastID)
	if then != nil {
		c.awaited[id] = then
	}
	c.write(jsonrpc2.NewCall(id, method, params))
}

func (c *client) answered(response *jsonrpc2.Response) error {
	then, isAwaited := c.awaited[response.ID()]
	if delete(c.awaited, response.ID()); !isAwaited {
		return nil
	}
	return then(response)
}

// decode reads parameters or an argument.
func decode[T any](data []byte) (value T, _ error) {
	if err := protocol.Unmarshal(data, &value); err != nil {
		return value, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "The parameters cannot be read: %v.", err)
	}
	return value, nil
}

// handleCall hands a request's parameters to its handler.
func handleCall[P, R any](data []byte, handle func(P) (R, error)) (any, error) {
	params, err := decode[P](data)
	if err != nil {
		return nil, err
	}
	return handle(params)
}

// handleNotification is [handleCall] for a notification.
func handleNotification[P any](data []byte, handle func(P) error) error {
	params, err := decode[P](data)
	if err != nil {
		return err
	}
	return handle(params)
}
