// Command reference writes docs/commands.md from the program's own help.
// Run it from the top of the repository.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"

	"openloops/scripts/internal/helptree"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("reference: ")
	path := flag.String("output", "docs/commands.md", "the `file` to write")
	check := flag.Bool("check", false, "write nothing, and fail if the file is out of date")
	flag.Parse()
	if err := run(*path, *check); err != nil {
		log.Fatal(err)
	}
}

func run(path string, check bool) error {
	want := page(helptree.Root())
	if !check {
		return os.WriteFile(path, []byte(want), 0o644)
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		return fmt.Errorf("%s is missing or out of date; run: go run ./scripts/reference", path)
	}
	return nil
}
