// Usage: go run go.go ROOT. Prints what go/types knows of calls, as callers.mjs reads it.
// Packages of other modules are not fetched, so calls on their values count as unknown.
package main

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

type loader struct {
	root, module string
	files        *token.FileSet
	standard     types.Importer
	known        map[string]*types.Package
}

func (l *loader) Import(path string) (*types.Package, error) {
	if !strings.Contains(strings.Split(path, "/")[0], ".") && !strings.HasPrefix(path, l.module) {
		return l.standard.Import(path)
	}
	if _, found := l.known[path]; !found && strings.HasPrefix(path+"/", l.module+"/") {
		l.known[path] = nil
		if found, err := build.ImportDir(l.root+strings.TrimPrefix(path, l.module), 0); err == nil {
			l.known[path] = l.check(path, found.Dir, slices.Concat(found.GoFiles, found.CgoFiles), false)
		}
	}
	if l.known[path] == nil {
		return nil, fmt.Errorf("%s is not here", path)
	}
	return l.known[path], nil
}

func (l *loader) place(at token.Pos) string {
	position := l.files.PositionFor(at, false)
	return fmt.Sprintf("%s:%d", strings.TrimPrefix(position.Filename, l.root+"/"), position.Line)
}

func (l *loader) check(path, folder string, names []string, prints bool) *types.Package {
	var files []*ast.File
	for _, name := range names {
		if file, err := parser.ParseFile(l.files, filepath.Join(folder, name), nil, 0); err == nil {
			files = append(files, file)
		}
	}
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	config := types.Config{Importer: l, Error: func(error) {}, FakeImportC: true}
	checked, _ := config.Check(path, l.files, files, info)
	for _, file := range files {
		if prints {
			fmt.Println("file", strings.Split(l.place(file.Pos()), ":")[0])
			ast.Inspect(file, func(node ast.Node) bool { l.print(node, info); return true })
		}
	}
	return checked
}

func (l *loader) print(node ast.Node, info *types.Info) {
	if function, is := node.(*ast.FuncDecl); is {
		fmt.Println("target", l.place(function.Name.Pos()), function.Name.Name)
	}
	call, is := node.(*ast.CallExpr)
	if !is {
		return
	}
	for callee := call.Fun; ; {
		switch each := callee.(type) {
		case *ast.ParenExpr:
			callee = each.X
		case *ast.IndexExpr:
			callee = each.X
		case *ast.IndexListExpr:
			callee = each.X
		case *ast.SelectorExpr:
			callee = each.Sel
		case *ast.Ident:
			if used := info.Uses[each]; used == nil {
				fmt.Println("unknown", l.place(each.Pos()), each.Name)
			} else if _, is := used.(*types.Func); is {
				fmt.Println("call", l.place(each.Pos()), l.place(used.Pos()))
			}
			return
		default:
			return
		}
	}
}

func main() {
	root := os.Args[1]
	manifest, err := os.ReadFile(filepath.Join(root, "go.mod"))
	if err != nil {
		panic(err)
	}
	files := token.NewFileSet()
	module := string(regexp.MustCompile(`(?m)^module (\S+)`).FindSubmatch(manifest)[1])
	l := &loader{root, module, files, importer.ForCompiler(files, "source", nil), map[string]*types.Package{}}
	filepath.WalkDir(root, func(folder string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			return nil
		}
		if found, err := build.ImportDir(folder, 0); err == nil {
			path := module + strings.TrimPrefix(folder, root)
			l.check(path, folder, slices.Concat(found.GoFiles, found.CgoFiles, found.TestGoFiles), true)
			l.check(path+"_test", folder, found.XTestGoFiles, true)
		}
		return nil
	})
}
