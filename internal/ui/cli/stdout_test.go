package cli

import (
	"errors"
	"strings"
	"testing"

	"openloops/internal/base/sample"
)

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left on device") }

func TestOutputThatWasNotWrittenIsAFailure(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, line := range []string{
		"sample", "scan sample.mbox --fail-on-overdue --as-of " + sample.AsOf, "check sample.mbox", "check sample.mbox --json", "doctor sample.mbox",
		"verify openloops-report", "list --allow-stale", "list --allow-stale --json", "people --allow-stale", "done invoice-1@example.com",
		"serve", "--version", "--help", "completion bash",
	} {
		var stderr strings.Builder
		a, want := newApp(), exitInternal
		a.stdout, a.stderr = &output{to: fullDisk{}}, &stderr
		root := a.root()
		if root.SetArgs(strings.Fields(line)); strings.HasPrefix(line, "check") {
			want = checkFailure
		}
		if code := a.finish(root.ExecuteContextC(t.Context())); code != want || !strings.Contains(stderr.String(), "cannot write to standard output: no space") {
			t.Errorf("%s: exit %d, %s", line, code, &stderr)
		}
	}
}
