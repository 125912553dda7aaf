"""Prints the definitions that ast sees in the files named on standard input, as JSON lines."""

import ast
import json
import sys
from collections.abc import Iterator
from pathlib import Path

Definition = tuple[str, str, int, int]


def assigned_names(node: ast.Assign | ast.AnnAssign) -> Iterator[str]:
    for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
        parts = target.elts if isinstance(target, ast.Tuple) else [target]
        yield from (part.id for part in parts if isinstance(part, ast.Name))


def definitions(parent: ast.AST, container: list[str], local: bool) -> Iterator[Definition]:
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            start = min(part.lineno for part in [node, *node.decorator_list])
            yield ".".join(container), node.name, start, node.end_lineno or start
            inner = local or not isinstance(node, ast.ClassDef)
            yield from definitions(node, [*container, node.name], inner)
        elif isinstance(node, (ast.Assign, ast.AnnAssign)):
            for name in assigned_names(node):
                if name.isupper() and not local:
                    yield ".".join(container), name, node.lineno, node.end_lineno or node.lineno
        elif not isinstance(node, ast.expr):
            yield from definitions(node, container, local)


def main() -> None:
    for path in sys.stdin.read().splitlines():
        try:
            module = ast.parse(Path(path).read_bytes())
        except (SyntaxError, ValueError):
            continue
        print(json.dumps({"path": path, "definitions": list(definitions(module, [], False))}))


if __name__ == "__main__":
    main()
