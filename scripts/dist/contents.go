package main

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"

	"openloops/internal/base/version"
	"openloops/scripts/internal/helptree"
)

// commonFiles are what every archive holds beside the program.
func commonFiles() ([]file, error) {
	manual, err := copies(os.DirFS("."), "README.md", "LICENSE", "docs")
	if err != nil {
		return nil, err
	}
	root := helptree.Root()
	scripts, err := completions(root)
	if err != nil {
		return nil, err
	}
	pages, err := manPages(root)
	return slices.Concat(manual, scripts, pages), err
}

// copies reads the named files and folders, without hidden files such as .DS_Store.
func copies(source fs.FS, names ...string) (files []file, _ error) {
	for _, name := range names {
		err := fs.WalkDir(source, name, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.Contains(path, "/.") {
				return err
			}
			data, err := fs.ReadFile(source, path)
			files = append(files, file{path, data, readable})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func completions(root *cobra.Command) (files []file, _ error) {
	for name, write := range map[string]func(io.Writer) error{
		"openloops.bash": func(w io.Writer) error { return root.GenBashCompletionV2(w, true) },
		"openloops.fish": func(w io.Writer) error { return root.GenFishCompletion(w, true) },
		"openloops.ps1":  root.GenPowerShellCompletionWithDesc,
		"_openloops":     root.GenZshCompletion,
	} {
		var script bytes.Buffer
		if err := write(&script); err != nil {
			return nil, err
		}
		files = append(files, file{"completions/" + name, script.Bytes(), readable})
	}
	return files, nil
}

// manPages returns a page for cmd and for each command under it.
func manPages(cmd *cobra.Command) ([]file, error) {
	var page bytes.Buffer
	header := &doc.GenManHeader{Date: &stamp, Source: "openloops " + version.String(), Manual: "openloops manual"}
	if err := doc.GenMan(cmd, header, &page); err != nil {
		return nil, err
	}
	files := []file{{"man/man1/" + strings.ReplaceAll(cmd.CommandPath(), " ", "-") + ".1", page.Bytes(), readable}}
	for _, sub := range cmd.Commands() {
		if !sub.IsAvailableCommand() {
			continue
		}
		pages, err := manPages(sub)
		if err != nil {
			return nil, err
		}
		files = append(files, pages...)
	}
	return files, nil
}
