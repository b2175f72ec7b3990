package cli_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const errand = `{"verdict": "errand", "message": 0, "quote": "send me the signed copy"}`

// inHome runs a command in the workplace's home, and fails unless it says all that is wanted.
func (w *workplace) inHome(line string, wanted ...string) string {
	w.t.Helper()
	out, _ := w.command(append(strings.Fields(line), "--home", "home")...).CombinedOutput()
	for _, want := range wanted {
		if !strings.Contains(string(out), want) {
			w.t.Fatalf("%s: no %q in:\n%s", line, want, out)
		}
	}
	return string(out)
}

func newHomeWithTwoLoops(t *testing.T) *workplace {
	w := newWorkplace(t, 1)
	w.inHome("add mail.mbox --identity sam@example.com", "Added")
	w.inHome("update --as-of 2026-02-01", "Scanned 2")
	return w
}

func TestAServersVerdictsShowUntilTheyAreForgotten(t *testing.T) {
	w, calls := newHomeWithTwoLoops(t), new(atomic.Int32)
	mock := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, _ *http.Request) {
		calls.Add(1)
		_, _ = fmt.Fprintf(out, `{"choices": [{"message": {"content": %q}}]}`, errand)
	}))
	defer mock.Close()
	review := "review --model wren --url " + mock.URL
	w.inHome("review", "there is no default")
	w.inHome(review+" --dry-run", "Today is 2026-02-01", "Nothing was sent")
	w.inHome(review+" --max-loops 1", "Left for another run: 1", "Maybe: 1")
	w.inHome(review, "Maybe: 2")
	w.inHome(review, "about 0 loops")
	w.inHome("update --as-of 2026-02-01", "Maybe: 2")
	w.inHome("list --fold maybe", "errand that needs no word back, says wren: “send me the signed copy”")
	if page, _ := os.ReadFile(filepath.Join(w.dir, "home", "report", "index.html")); calls.Load() != 2 || !strings.Contains(string(page), "says wren") {
		t.Errorf("%d calls, or the page does not name the model", calls.Load())
	}
	if out := w.inHome("review --forget", "Scanned 2"); strings.Contains(out, "Maybe") {
		t.Error(out)
	}
}

func TestAReviewKeepsTheOwnerThatTheUpdateHadFromItsEnvironment(t *testing.T) {
	w := newWorkplace(t, 1)
	w.inHome("add mail.mbox", "Added")
	update := w.command("update", "--home", "home")
	update.Env = append(update.Env, "OPENLOOPS_IDENTITY=sam@example.com")
	w.must(update.Run())
	w.inHome("review --dry-run", "Would ask about 2 loops")
}

// The character limit leaves nothing to ask, so the host is never looked up.
func TestAnotherMachineNeedsConsentOnce(t *testing.T) {
	w := newHomeWithTwoLoops(t)
	const review = "review --model wren --max-chars 1 --url https://"
	w.inHome(review+"models.invalid", "nothing was sent", "--dry-run", "--consent models.invalid")
	w.inHome(review+"models.invalid --consent other.invalid", "nothing was sent")
	w.inHome(review+"models.invalid --consent models.invalid", "about 0 loops")
	w.inHome(review+"models.invalid", "about 0 loops")
	w.inHome(review+"other.invalid", "nothing was sent")
}

type prompt struct {
	LoopID string `json:"loop_id"`
	Prompt string `json:"prompt"`
}

func TestPromptsGoOutAndAnswersComeInAsFiles(t *testing.T) {
	w := newHomeWithTwoLoops(t)
	w.inHome("review --export mail.mbox", "is there already")
	for range 2 {
		w.inHome("review --export prompts.jsonl", "prompts for 2 loops")
	}
	file, err := os.Open(filepath.Join(w.dir, "prompts.jsonl"))
	w.must(err)
	defer func() { _ = file.Close() }()
	var first, second prompt
	lines := json.NewDecoder(file)
	w.must(lines.Decode(&first))
	w.must(lines.Decode(&second))
	w.inHome("review --import prompts.jsonl", "holds no answer")
	answers := fmt.Sprintf("{\"loop_id\": %q, \"answer\": %q}\noops\n{\"loop_id\": %q, \"answer\": %q}\n",
		first.LoopID, `{"verdict": "open", "quote": "signed copy"}`, second.LoopID, `{"verdict": "none", "quote": "made up"}`)
	w.must(os.WriteFile(filepath.Join(w.dir, "answers.jsonl"), []byte(answers), 0o600))
	w.inHome("review --import answers.jsonl", "being line 2", "Verdicts kept: 1. Dropped: 1.")
	w.inHome("show "+first.LoopID, "Still open, says your assistant")
}

func TestAnAssistantReviewsThroughMCP(t *testing.T) {
	w := newHomeWithTwoLoops(t)
	command := w.command("mcp", "--allow-writes", "--home", "home")
	command.Stderr = io.Discard
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.CommandTransport{Command: command}, nil)
	w.must(err)
	defer func() { _ = session.Close() }()
	_, err = session.GetPrompt(t.Context(), &sdk.GetPromptParams{Name: "review"})
	w.must(err)
	call := func(tool, arguments string) string {
		result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
		w.must(err)
		return result.Content[0].(*sdk.TextContent).Text
	}
	var exported struct {
		Prompts []prompt
		Left    int
	}
	w.must(json.Unmarshal([]byte(call("review_export", `{"limit": 1}`)), &exported))
	if len(exported.Prompts) != 1 || exported.Left != 1 {
		t.Fatalf("got %+v", exported)
	}
	answers := fmt.Sprintf(`"model": "wren", "answers": [{"loop_id": %q, "answer": %q}]`, exported.Prompts[0].LoopID, errand)
	for _, step := range [][3]string{
		{"review_import", "{" + answers + "}", "not confirmed"},
		{"review_import", `{"confirm": true, ` + answers + "}", `"kept":1`},
		{"get_loop", fmt.Sprintf(`{"id": %q}`, exported.Prompts[0].LoopID), "says wren"},
	} {
		if got := call(step[0], step[1]); !strings.Contains(got, step[2]) {
			t.Errorf("%s: %s", step[0], got)
		}
	}
}
