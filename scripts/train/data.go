package main

import (
	"embed"
	"io/fs"
	"iter"
	"path"
	"strings"
)

//go:embed data
var data embed.FS

// dataFiles yields the files of a folder of data, by name without its ending.
func dataFiles(folder string) iter.Seq2[string, string] {
	return func(yield func(name, text string) bool) {
		paths, _ := fs.Glob(data, "data/"+folder+"/*") // embedded files cannot fail to be read
		for _, file := range paths {
			text, _ := data.ReadFile(file)
			if !yield(strings.TrimSuffix(path.Base(file), path.Ext(file)), string(text)) {
				return
			}
		}
	}
}
