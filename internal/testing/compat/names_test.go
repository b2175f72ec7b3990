package compat

import (
	"fmt"
	"go/types"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

func load(t *testing.T, mode packages.LoadMode, patterns ...string) []*packages.Package {
	t.Helper()
	loaded, err := packages.Load(&packages.Config{Mode: mode | packages.NeedName}, patterns...)
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("cannot load %s: %v", patterns, err)
	}
	return loaded
}

// exportLines lists the exported names of the public packages, with their types.
func exportLines(t *testing.T) []string {
	var lines []string
	for _, pkg := range load(t, packages.NeedTypes, "openloops/parser", "openloops/report", "openloops/signals", "openloops/thread") {
		for _, name := range pkg.Types.Scope().Names() {
			if object := pkg.Types.Scope().Lookup(name); object.Exported() {
				for _, line := range (speller{pkg.Types}).declared(object) {
					lines = append(lines, "go "+pkg.Name+"."+line)
				}
			}
		}
	}
	return lines
}

// speller writes types as a user of one package would. An internal type that
// the package has an alias for is the package's own.
type speller struct{ pkg *types.Package }

func (s speller) spell(t types.Type) string {
	return types.TypeString(t, func(other *types.Package) string {
		if other == s.pkg || strings.Contains(other.Path(), "/internal/") {
			return ""
		}
		return other.Name()
	})
}

func (s speller) declared(object types.Object) []string {
	switch object := object.(type) {
	case *types.Func:
		return []string{s.function(object)}
	case *types.TypeName:
		return s.typeLines(object.Name(), types.Unalias(object.Type()))
	}
	return []string{object.Name()}
}

func (s speller) typeLines(name string, t types.Type) (lines []string) {
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if method.Obj().Exported() {
			lines = append(lines, name+"."+s.function(method.Obj().(*types.Func)))
		}
	}
	fields, isStruct := t.Underlying().(*types.Struct)
	if !isStruct {
		return append(lines, name+" "+s.spell(t.Underlying()))
	}
	for field := range fields.Fields() {
		if field.Exported() && field.Embedded() {
			lines = append(lines, name+" embeds "+s.spell(field.Type()))
		} else if field.Exported() {
			lines = append(lines, name+"."+field.Name()+" "+s.spell(field.Type()))
		}
	}
	return append(lines, name+" struct")
}

func (s speller) function(f *types.Func) string {
	list := func(tuple *types.Tuple) string {
		var spelt []string
		for v := range tuple.Variables() {
			spelt = append(spelt, s.spell(v.Type()))
		}
		return strings.Join(spelt, ", ")
	}
	return fmt.Sprintf("%s(%s) (%s)", f.Name(), list(f.Signature().Params()), list(f.Signature().Results()))
}
