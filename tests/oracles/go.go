// Prints the definitions that go/ast sees in the files named on standard input, as JSON lines.
package main

import (
	"bufio"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"os"
)

func receiverName(function *ast.FuncDecl) (name string) {
	if function.Recv == nil || len(function.Recv.List) == 0 {
		return ""
	}
	ast.Inspect(function.Recv.List[0].Type, func(node ast.Node) bool {
		if identifier, ok := node.(*ast.Ident); ok && name == "" {
			name = identifier.Name
		}
		return true
	})
	return name
}

func definitions(files *token.FileSet, file *ast.File) [][]any {
	found := [][]any{}
	line := func(position token.Pos) int { return files.PositionFor(position, false).Line }
	add := func(container string, node ast.Node, names ...*ast.Ident) {
		for _, name := range names {
			if _, isConstant := node.(*ast.ValueSpec); name.Name != "_" || !isConstant {
				found = append(found, []any{container, name.Name, line(node.Pos()), line(node.End())})
			}
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.File:
			return true
		case *ast.GenDecl:
			return node.Tok == token.CONST || node.Tok == token.TYPE
		case *ast.FuncDecl:
			add(receiverName(node), node, node.Name)
		case *ast.ValueSpec:
			add("", node, node.Names...)
		case *ast.TypeSpec:
			add("", node, node.Name)
			if methods, ok := node.Type.(*ast.InterfaceType); ok {
				for _, method := range methods.Methods.List {
					add(node.Name.Name, method, method.Names...)
				}
			}
		}
		return false
	})
	return found
}

func main() {
	output := json.NewEncoder(os.Stdout)
	for paths := bufio.NewScanner(os.Stdin); paths.Scan(); {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, paths.Text(), nil, parser.SkipObjectResolution)
		if err != nil {
			continue
		}
		err = output.Encode(map[string]any{"path": paths.Text(), "definitions": definitions(files, file)})
		if err != nil {
			log.Fatal(err)
		}
	}
}
