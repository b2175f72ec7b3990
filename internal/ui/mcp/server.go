// Package mcp offers the desk's queries and actions to an assistant, over the
// Model Context Protocol.
package mcp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"openloops/internal/base/fault"
	"openloops/internal/base/version"
	"openloops/internal/desk"
	"openloops/internal/ledger"
)

const instructions = `openloops lists the unanswered requests ("loops") in its owner's mail export. An awaited loop is ` +
	`one that the owner asked; an owed loop is one that the owner was asked. It also lists promises, the owner's (owed) and ` +
	`those made to the owner (awaited): pass kind: "all" to see them. A loop whose certainty is "maybe" is often not really open, so ` +
	`keep it apart from the likely ones. Every answer has "freshness": when it ` +
	`is stale, tell the owner, as answers may have come since. ` + notice

// Serve answers one client until its input ends or ctx is done. With no home, r is nil.
func Serve(ctx context.Context, d *desk.Desk, r Reviewer, allowWrites bool, in io.Reader, out io.Writer) error {
	stream := newLines(in, out)
	transport := &sdk.IOTransport{Reader: stream, Writer: stream}
	server := newServer(d, allowWrites)
	if r != nil {
		addReviewTools(server, r, allowWrites)
	}
	err := server.Run(ctx, draining{transport})
	if ctx.Err() != nil {
		return nil // a signal is how clients stop a server
	}
	return err
}

func newServer(d *desk.Desk, allowWrites bool) *sdk.Server {
	server := sdk.NewServer(&sdk.Implementation{Name: "openloops", Version: version.String()}, &sdk.ServerOptions{Instructions: instructions})
	addReadTools(server, d)
	if d.HasHome() {
		addMailTools(server, d)
	}
	if allowWrites {
		addWriteTools(server, d)
	}
	return server
}

// addTool adds a tool that needs only its arguments.
func addTool[In, Out any](server *sdk.Server, tool *sdk.Tool, run func(context.Context, In) (Out, error)) {
	addHandler(server, tool, func(ctx context.Context, _ *sdk.CallToolRequest, in In) (*sdk.CallToolResult, Out, error) {
		out, err := run(ctx, in)
		return nil, out, err
	})
}

// addHandler adds a tool whose failures tell the assistant what to try.
func addHandler[In, Out any](server *sdk.Server, tool *sdk.Tool, handle sdk.ToolHandlerFor[In, Out]) {
	tool.InputSchema = inputSchema[In]()
	tool.Annotations.OpenWorldHint = new(false)
	sdk.AddTool(server, tool, func(ctx context.Context, call *sdk.CallToolRequest, in In) (*sdk.CallToolResult, Out, error) {
		result, out, err := handle(ctx, call, in)
		return result, out, withHint(err)
	})
}

func withHint(err error) error {
	switch hint := fault.Hint(err); {
	case errors.Is(err, desk.ErrStale):
		return fmt.Errorf("%w. Ask the owner to export or sync their mail again and run openloops scan or update, or call again with allow_stale: true", err)
	case hint != "":
		return fmt.Errorf("%w. Try: %s", err, hint)
	}
	return err
}

// inputSchema is the schema that the SDK would infer, with the choices spelled out.
func inputSchema[In any]() *jsonschema.Schema {
	schema, err := jsonschema.For[In](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[ledger.Direction](): oneOf(ledger.Awaited, ledger.Owed, ledger.Both),
		reflect.TypeFor[ledger.Status]():    oneOf(ledger.Statuses...),
		reflect.TypeFor[ledger.Kind]():      oneOf(desk.Kinds...),
		reflect.TypeFor[ledger.Fold]():      oneOf(append(ledger.Folds, desk.Unfolded)...),
		reflect.TypeFor[desk.Order]():       oneOf(desk.Orders...),
	}})
	if err != nil {
		panic(err) // as sdk.AddTool does: only a mistake in a type can cause it
	}
	return schema
}

func oneOf[T ~string](choices ...T) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "string"}
	for _, choice := range choices {
		schema.Enum = append(schema.Enum, string(choice))
	}
	return schema
}
