package compat

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// stages is the pipeline of docs/architecture.md. A package may import only from
// its own stage and earlier ones. A name stands for the packages below it too.
var stages = [][]string{
	{"internal/base", "internal/ui/words", "internal/ui/look", "internal/ui/table"},
	{"parser", "internal/ledger", "internal/model"},
	{"signals", "thread"},
	{"internal/pipeline/record"},
	{"internal/pipeline/mailbox"},
	{"internal/pipeline/loops"},
	{"internal/pipeline/promise"},
	{"internal/pipeline/weigh"},
	{"internal/data/state"},
	{"internal/pipeline/rank"},
	{"internal/pipeline/scan"},
	{"report"},
	{"internal/data/history", "internal/data/store", "internal/outside", "internal/worklist"},
	{"internal/data/home", "internal/desk"},
	{"internal/ui/web", "internal/ui/mcp"},
	{"internal/ui/cli"},
	{"cmd", "examples", "scripts", "internal/testing"},
}

func stageOf(path string) int {
	return slices.IndexFunc(stages, func(stage []string) bool {
		return slices.ContainsFunc(stage, func(name string) bool { return strings.HasPrefix(path+"/", "openloops/"+name+"/") })
	})
}

func TestImportsFollowThePipeline(t *testing.T) {
	for _, pkg := range load(t, packages.NeedImports, "openloops/...") {
		stage := stageOf(pkg.PkgPath)
		if stage < 0 {
			t.Errorf("%s has no stage", pkg.PkgPath)
			continue
		}
		for path := range pkg.Imports {
			if stageOf(path) > stage {
				t.Errorf("%s imports %s, which comes after it", pkg.PkgPath, path)
			}
		}
	}
}
