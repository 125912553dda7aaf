"""Usage: ask_jedi.py ROOT. Prints what jedi knows of calls, as callers.mjs reads it."""

import ast
import importlib
import sys
from pathlib import Path

jedi = importlib.import_module("jedi")


def report(root: Path, file: Path) -> None:
    source = file.read_text(encoding="utf-8")
    project = jedi.Project(root, added_sys_path=[root / "src"])
    script = jedi.Script(source, path=file, project=project, environment=jedi.InterpreterEnvironment())
    name = file.relative_to(root)
    print("file", name)
    for node in ast.walk(ast.parse(source)):
        callees: list[ast.expr] = [node.func] if isinstance(node, ast.Call) else []
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            callees = node.decorator_list
            marks = [ast.unparse(each) for each in callees]
            # For jedi, making an instance calls the class and not its __init__.
            is_accessor = any(mark.endswith(("property", "setter", "overload")) for mark in marks)
            if not is_accessor and node.name != "__init__":
                print("target", f"{name}:{node.lineno}", node.name)
        for callee in callees:
            if not isinstance(callee, ast.Name | ast.Attribute):
                continue
            place = f"{name}:{callee.end_lineno}"
            line = source.split("\n")[(callee.end_lineno or 1) - 1].encode()
            column = len(line[: callee.end_col_offset].decode()) - 1
            found = script.goto(callee.end_lineno, column, follow_imports=True)
            if not found:
                print("unknown", place, callee.id if isinstance(callee, ast.Name) else callee.attr)
            for each in found:
                if each.module_path and each.module_path.is_relative_to(root):
                    print("call", place, f"{each.module_path.relative_to(root)}:{each.line}")


for path in sorted(Path(sys.argv[1]).rglob("*.py")):
    report(Path(sys.argv[1]), path)
