package promises

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"
	"testing"
)

// exportLines lists the exported names of the public packages, with their types.
func exportLines(t *testing.T) []string {
	var lines []string
	for _, pkg := range []string{"parser", "report", "signals", "thread"} {
		paths, _ := filepath.Glob(filepath.Join("../..", pkg, "*.go"))
		for _, path := range paths {
			if strings.HasSuffix(path, "_test.go") {
				continue
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			ast.FileExports(file)
			for _, decl := range file.Decls {
				for _, line := range declared(decl) {
					lines = append(lines, "go "+pkg+"."+line)
				}
			}
		}
	}
	return lines
}

func declared(decl ast.Decl) (lines []string) {
	if fn, ok := decl.(*ast.FuncDecl); ok {
		receiver := ""
		if fn.Recv != nil {
			if receiver = strings.TrimPrefix(typesOf(fn.Recv), "*") + "."; !ast.IsExported(receiver) {
				return nil
			}
		}
		return []string{fmt.Sprintf("%s%s(%s) (%s)", receiver, fn.Name, typesOf(fn.Type.Params), typesOf(fn.Type.Results))}
	}
	for _, spec := range decl.(*ast.GenDecl).Specs {
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				lines = append(lines, name.Name)
			}
		case *ast.TypeSpec:
			lines = append(lines, typeLines(spec)...)
		}
	}
	return lines
}

func typeLines(spec *ast.TypeSpec) []string {
	fields, ok := spec.Type.(*ast.StructType)
	if !ok {
		return []string{spec.Name.Name + " " + types.ExprString(spec.Type)}
	}
	lines := []string{spec.Name.Name + " struct"}
	for _, field := range fields.Fields.List {
		if field.Names == nil {
			lines = append(lines, fmt.Sprintf("%s embeds %s", spec.Name, types.ExprString(field.Type)))
		}
		for _, name := range field.Names {
			lines = append(lines, fmt.Sprintf("%s.%s %s", spec.Name, name, types.ExprString(field.Type)))
		}
	}
	return lines
}

func typesOf(fields *ast.FieldList) string {
	var list []string
	for i := 0; fields != nil && i < len(fields.List); i++ {
		for range max(1, len(fields.List[i].Names)) {
			list = append(list, types.ExprString(fields.List[i].Type))
		}
	}
	return strings.Join(list, ", ")
}
