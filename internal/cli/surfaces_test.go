package cli_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"openloops/internal/looptest"
	"openloops/report"
)

// surface is one of the three ways in, each a process of its own.
type surface struct {
	name string
	list func(filter, value string) ([]byte, error)
	done func(id string) ([]byte, error)
}

func commandLine(place []string) surface {
	run := func(args ...string) ([]byte, error) {
		return exec.Command("openloops", slices.Concat(args, place)...).Output()
	}
	return surface{
		name: "command line",
		list: func(filter, value string) ([]byte, error) { return run("list", "--json", "--"+filter, value) },
		done: func(id string) ([]byte, error) { return run("done", id) },
	}
}

func webAPI(t *testing.T, place []string) surface {
	server := exec.CommandContext(t.Context(), "openloops", append([]string{"serve"}, place...)...)
	out := must(server.StdoutPipe())
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	address := must(url.Parse(strings.TrimSpace(must(bufio.NewReader(out).ReadString('\n')))))
	send := func(method, path, body string) ([]byte, error) {
		request := must(http.NewRequest(method, "http://"+address.Host+path, strings.NewReader(body)))
		request.Header.Set("Authorization", "Bearer "+address.Query().Get("token"))
		request.Header.Set("Content-Type", "application/json")
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return nil, err
		}
		defer func() { _ = response.Body.Close() }()
		if response.StatusCode != http.StatusOK {
			return nil, fmt.Errorf("%s: %s", path, response.Status)
		}
		return io.ReadAll(response.Body)
	}
	return surface{
		name: "API",
		list: func(filter, value string) ([]byte, error) { return send("GET", "/api/loops?"+filter+"="+value, "") },
		done: func(id string) ([]byte, error) { return send("POST", "/api/done", `{"ids": ["`+id+`"]}`) },
	}
}

func assistant(t *testing.T, place []string) surface {
	transport := &sdk.CommandTransport{Command: exec.Command("openloops", append([]string{"mcp", "--allow-writes"}, place...)...)}
	session := must(sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil))
	t.Cleanup(func() {
		if err := session.Close(); err != nil {
			t.Errorf("mcp did not end cleanly: %v", err)
		}
	})
	call := func(tool string, arguments map[string]any) ([]byte, error) {
		result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: tool, Arguments: arguments})
		if err != nil || result.IsError {
			return nil, fmt.Errorf("%s: %+v, %w", tool, result, err)
		}
		return json.Marshal(result.StructuredContent)
	}
	return surface{
		name: "MCP",
		list: func(filter, value string) ([]byte, error) { return call("list_loops", map[string]any{filter: value}) },
		done: func(id string) ([]byte, error) {
			return call("mark_done", map[string]any{"ids": []string{id}, "confirm": true})
		},
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestCommandLineAPIAndMCPAgreeAndKeepEachOthersDecisions(t *testing.T) {
	var loops []report.Loop
	for day := 1; day <= 9; day++ {
		loops = append(loops, looptest.Awaited(fmt.Sprint("deck", day), day+8, "lee@example.net"), looptest.Owed(fmt.Sprint("bill", day), day, "ada@example.org"))
	}
	r := looptest.Report(20, loops...)
	r.Configuration.AsOfGiven = true
	reportDir, statePath := looptest.Bundle(t, r)
	place := []string{"--report", reportDir, "--state", statePath}
	surfaces := []surface{commandLine(place), webAPI(t, place), assistant(t, place)}

	agree := func(filter, value string, want int) {
		t.Helper()
		var first string
		for i, s := range surfaces {
			var answer struct {
				Loops []struct {
					ID     string `json:"loop_id"`
					Status string `json:"status"`
				}
			}
			if err := json.Unmarshal(must(s.list(filter, value)), &answer); err != nil {
				t.Fatal(err)
			}
			if i == 0 {
				first = fmt.Sprint(answer)
			}
			if len(answer.Loops) != want || fmt.Sprint(answer) != first {
				t.Errorf("%s=%s: want %d loops; the %s gave %v, and the first %s", filter, value, want, s.name, answer, first)
			}
		}
	}
	agree("direction", "both", 18)
	agree("direction", "owed", 9)
	agree("status", "open", 4)
	agree("person", "lee", 9)

	var group sync.WaitGroup
	for i, loop := range loops[:15] {
		group.Go(func() {
			if _, err := surfaces[i%3].done(loop.LoopID); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	agree("direction", "both", 3)
	agree("status", "done", 15)
}
