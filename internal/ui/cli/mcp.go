package cli

import (
	"github.com/spf13/cobra"

	"openloops/internal/ui/mcp"
)

func (a *app) mcpCommand() *cobra.Command {
	var f deskFlags
	var allowWrites bool
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Answer an assistant's questions over the Model Context Protocol",
		Long: `An assistant's program starts this command and talks to it over standard input
and output. It reads the last scan and your state file, as list does, and picks
up a new scan without a restart. It listens on no socket, but whatever the assistant
asks for goes to the assistant's provider: excerpts of your mail, and with a home's
report, any stored message.`,
		Example: `  openloops mcp --report ~/mail/openloops-report --state ~/mail/openloops-state.json`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			d := a.openDesk(cmd, &f)
			defer d.Close()
			return mcp.Serve(cmd.Context(), d, a.reviewer(&f), allowWrites, a.stdin, a.stdout)
		},
	}
	f.register(cmd)
	cmd.Flags().BoolVar(&allowWrites, "allow-writes", false, "also offer the tools that record decisions")
	return cmd
}
