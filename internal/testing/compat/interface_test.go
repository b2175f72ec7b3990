package compat

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"openloops/internal/base/sample"
	"openloops/internal/testing/mailtest"
	"openloops/internal/ui/cli"
)

// currentInterface lists, sorted, one line for each thing that a program may depend on.
func currentInterface(t *testing.T) []string {
	dir := t.TempDir()
	mailtest.WriteFile(t, dir, "mail.mbox", string(sample.Mailbox))
	mailtest.WriteFile(t, dir, "list.csv", readFile(t, "../../../examples/worklist.csv"))
	lines := slices.Concat(commandLines(cli.Tree()), outputLines(t, dir), routeLines(t), toolLines(t, dir), exportLines(t))
	slices.Sort(lines)
	return slices.Compact(lines)
}

func commandLines(cmd *cobra.Command) []string {
	lines := []string{"command " + cmd.CommandPath()}
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		lines = append(lines, fmt.Sprintf("flag %s --%s, default %q", cmd.CommandPath(), f.Name, f.DefValue))
	})
	for _, child := range cmd.Commands() {
		lines = append(lines, commandLines(child)...)
	}
	return lines
}

// outputLines names the JSON keys and CSV columns that the commands write.
func outputLines(t *testing.T, dir string) []string {
	run(t, 1, dir, "check", "mail.mbox", "--as-of", sample.AsOf)
	comparisons, _ := filepath.Glob(filepath.Join(dir, "openloops-history", "*", "comparison.json"))
	var lines []string
	for _, path := range append(comparisons, filepath.Join(dir, "openloops-report", "report.json"), filepath.Join(dir, "openloops-report", "manifest.json")) {
		lines = append(lines, keyLines(t, filepath.Base(path), readFile(t, path))...)
	}
	for _, args := range [][]string{
		{"doctor", "mail.mbox", "--json"}, {"list", "--json"}, {"people", "--json"}, {"show", "invoice-1@example.com", "--json"},
		{"worklist", "list.csv", "--date", "2026-03-02"},
	} {
		lines = append(lines, keyLines(t, args[0], run(t, 0, dir, args...))...)
	}
	for name, table := range map[string]string{
		"report.csv": readFile(t, filepath.Join(dir, "openloops-report", "report.csv")),
		"list":       run(t, 0, dir, "list", "--format", "worklist"),
		"worklist":   run(t, 0, dir, "worklist", "list.csv", "--date", "2026-03-02", "--format", "csv"),
	} {
		header, _, _ := strings.Cut(table, "\n")
		for i, column := range strings.Split(header, ",") {
			lines = append(lines, fmt.Sprintf("column %s %02d %s", name, i+1, strings.Trim(column, "\ufeff\"\r")))
		}
	}
	return lines
}

func keyLines(t *testing.T, name, text string) []string {
	var document any
	if err := json.Unmarshal([]byte(text), &document); err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return keysUnder("key "+name+" ", document)
}

func keysUnder(path string, value any) (lines []string) {
	switch value := value.(type) {
	case map[string]any:
		for key, inner := range value {
			lines = append(lines, keysUnder(path+"."+key, inner)...)
		}
	case []any:
		for _, inner := range value {
			lines = append(lines, keysUnder(path+"[]", inner)...)
		}
	}
	if lines == nil && !strings.HasSuffix(path, "[]") {
		return []string{path}
	}
	return append(lines, strings.TrimSpace(strings.TrimSuffix(path, "[]")))
}

func routeLines(t *testing.T) []string {
	var api struct {
		Paths map[string]map[string]json.RawMessage
	}
	if err := json.Unmarshal([]byte(readFile(t, "../../ui/web/openapi.json")), &api); err != nil {
		t.Fatal(err)
	}
	var lines []string
	for path, methods := range api.Paths {
		for method := range methods {
			lines = append(lines, "route "+strings.ToUpper(method)+" "+path)
		}
	}
	return lines
}

func toolLines(t *testing.T, dir string) []string {
	server := program(t, "plain", dir, "mcp", "--allow-writes")
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = session.Close() }()
	var lines []string
	for tool, err := range session.Tools(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, "tool "+tool.Name)
		inputs, _ := tool.InputSchema.(map[string]any)["properties"].(map[string]any)
		for input := range inputs {
			lines = append(lines, "tool "+tool.Name+" "+input)
		}
	}
	return lines
}
