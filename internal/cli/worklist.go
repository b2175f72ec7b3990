package cli

import "github.com/spf13/cobra"

func (a *app) worklistCommands() []*cobra.Command { return nil }

func (a *app) worklistFailed(error) int { return exitUsage }
