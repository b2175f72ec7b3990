package cli

import "github.com/spf13/cobra"

// deskCommands work on the last bundle and the state file.
func (a *app) deskCommands() []*cobra.Command { return nil }
