package cli_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"reflect"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/sync/errgroup"
)

// skin is one way to reach the loops. Each answers in JSON.
type skin struct {
	list func(filter map[string]any) ([]byte, error)
	done func(id string) ([]byte, error)
}

func (w *workplace) commandLineSkin() skin {
	return skin{
		list: func(filter map[string]any) ([]byte, error) {
			args := []string{"list", "--json"}
			for name, value := range filter {
				args = append(args, fmt.Sprintf("--%s=%v", name, value))
			}
			return w.command(args...).Output()
		},
		done: func(id string) ([]byte, error) { return w.command("done", id).Output() },
	}
}

func (w *workplace) apiSkin() skin {
	base, token, _ := strings.Cut(w.serve(), "/?token=")
	call := func(method, path, body string) ([]byte, error) {
		request, err := http.NewRequest(method, base+path, strings.NewReader(body))
		if err != nil {
			return nil, err
		}
		request.Close = true
		request.Header = http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return nil, err
		}
		defer func() { _ = response.Body.Close() }()
		if response.StatusCode != http.StatusOK {
			return nil, errors.New(response.Status)
		}
		return io.ReadAll(response.Body)
	}
	return skin{
		list: func(filter map[string]any) ([]byte, error) {
			query := url.Values{}
			for name, value := range filter {
				query.Set(name, fmt.Sprint(value))
			}
			return call("GET", "/api/loops?"+query.Encode(), "")
		},
		done: func(id string) ([]byte, error) { return call("POST", "/api/done", `{"ids": ["`+id+`"]}`) },
	}
}

func (w *workplace) assistantSkin() skin {
	client := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil)
	session, err := client.Connect(w.t.Context(), &sdk.CommandTransport{Command: w.command("mcp", "--allow-writes")}, nil)
	w.must(err)
	w.t.Cleanup(func() { _ = session.Close() })
	call := func(tool string, arguments map[string]any) ([]byte, error) {
		result, err := session.CallTool(w.t.Context(), &sdk.CallToolParams{Name: tool, Arguments: arguments})
		if err != nil {
			return nil, err
		}
		if result.IsError {
			return nil, fmt.Errorf("%s: %v", tool, result.Content[0])
		}
		return json.Marshal(result.StructuredContent)
	}
	return skin{
		list: func(filter map[string]any) ([]byte, error) { return call("list_loops", filter) },
		done: func(id string) ([]byte, error) {
			return call("mark_done", map[string]any{"ids": []string{id}, "confirm": true})
		},
	}
}

type skinLoop struct {
	ID                string `json:"loop_id"`
	Direction, Status string
	DueAt             string `json:"due_at"`
	AgeSeconds        int64  `json:"age_seconds"`
}

// agree asks every skin, and returns the loops that all of them gave.
func (w *workplace) agree(skins []skin, filter map[string]any, want int) []skinLoop {
	w.t.Helper()
	filter["sort"] = "rank"
	answers := make([]struct{ Loops []skinLoop }, len(skins))
	for i, skin := range skins {
		data, err := skin.list(filter)
		w.must(err)
		w.must(json.Unmarshal(data, &answers[i]))
		if len(answers[i].Loops) != want || !reflect.DeepEqual(answers[i], answers[0]) {
			w.t.Fatalf("%v: want the same %d loops, got %v", filter, want, answers[:i+1])
		}
	}
	return answers[0].Loops
}

func TestCommandLineAPIAndMCPAgreeAndLoseNoDecision(t *testing.T) {
	w := newWorkplace(t, 12)
	skins := []skin{w.commandLineSkin(), w.apiSkin(), w.assistantSkin()}
	loops := w.agree(skins, map[string]any{}, 24)
	w.agree(skins, map[string]any{"direction": "owed"}, 12)
	w.agree(skins, map[string]any{"account": "sam@example.com"}, 24)
	w.agree(skins, map[string]any{"status": "open"}, 12)
	w.agree(skins, map[string]any{"person": "p1@example.net"}, 2)

	var group errgroup.Group
	for i, loop := range loops[:21] {
		group.Go(func() error {
			_, err := skins[i%len(skins)].done(loop.ID)
			return err
		})
	}
	w.must(group.Wait())
	w.agree(skins, map[string]any{"dismissed": true}, 21)
	w.scan()
	w.agree(skins, map[string]any{}, 3)
}
