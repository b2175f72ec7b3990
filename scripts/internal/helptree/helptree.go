// Package helptree gives the command tree as documentation should show it.
package helptree

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"openloops/internal/ui/cli"
)

// Root returns the commands, with those that cobra adds only when it runs. It
// unsets the OPENLOOPS_ variables, which would show in the flags' defaults.
func Root() *cobra.Command {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "OPENLOOPS_") {
			_ = os.Unsetenv(name)
		}
	}
	root := cli.Tree()
	root.InitDefaultCompletionCmd()
	root.InitDefaultVersionFlag()
	return root
}
