// Command openloops lists the unanswered requests in a mail export.
package main

import (
	"os"

	"openloops/internal/ui/cli"
)

func main() { os.Exit(cli.Main()) }
