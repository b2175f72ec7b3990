package mcp

import (
	"context"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// drainPatience bounds the wait for calls that will never be answered.
const drainPatience = 10 * time.Second

// draining answers the calls in hand before it passes on the end of the input.
// The SDK would drop them, so a script that pipes its requests in would get no
// answer, and could not tell whether its decision was recorded.
type draining struct{ sdk.Transport }

func (t draining) Connect(ctx context.Context) (sdk.Connection, error) {
	conn, err := t.Transport.Connect(ctx)
	return &drainingConn{Connection: conn, answered: make(chan struct{}, 1)}, err
}

type drainingConn struct {
	sdk.Connection
	// pending holds the IDs of the calls that have been read and not answered.
	pending  sync.Map
	answered chan struct{}
}

func (c *drainingConn) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := c.Connection.Read(ctx)
	if err != nil {
		c.drain(ctx)
	}
	// A subscription is a call that lasts as long as the connection.
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && request.Method != "subscriptions/listen" {
		c.pending.Store(request.ID, true)
	}
	return message, err
}

func (c *drainingConn) Write(ctx context.Context, message jsonrpc.Message) error {
	err := c.Connection.Write(ctx, message)
	if response, ok := message.(*jsonrpc.Response); ok {
		c.pending.Delete(response.ID)
		select {
		case c.answered <- struct{}{}:
		default:
		}
	}
	return err
}

func (c *drainingConn) drain(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, drainPatience)
	defer cancel()
	for id := range c.pending.Range {
		for _, waiting := c.pending.Load(id); waiting; _, waiting = c.pending.Load(id) {
			select {
			case <-c.answered:
			case <-ctx.Done():
				return
			}
		}
	}
}
