"""Fails if a function is too tangled, or if too many lines assign several values at once."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

from radon.visitors import ComplexityVisitor

MOST_COMPLEXITY = 15
MOST_PAIRED_ASSIGNMENTS = 100
FOLDERS = ("engine", "gui")


def tangled_functions(path: Path, tree: ast.Module) -> Iterator[str]:
    """By radon's count of cyclomatic complexity. An inner function is counted by itself."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            [function] = ComplexityVisitor.from_ast(node).functions
            if function.complexity > MOST_COMPLEXITY:
                yield f"{path}:{node.lineno}: {node.name} has a complexity of {function.complexity}"


def paired_assignments(tree: ast.Module) -> int:
    """Such as `x, y = 1, 2`. Unpacking one value does not count."""
    assignments = (node for node in ast.walk(tree) if isinstance(node, ast.Assign))
    return sum(
        isinstance(node.targets[0], ast.Tuple) and isinstance(node.value, ast.Tuple)
        for node in assignments
    )


def main() -> int:
    faults: list[str] = []
    pairs = 0
    for folder in FOLDERS:
        for path in sorted(Path(folder).rglob("*.py")):
            tree = ast.parse(path.read_bytes())
            faults += tangled_functions(path, tree)
            pairs += paired_assignments(tree)
    if pairs > MOST_PAIRED_ASSIGNMENTS:
        faults.append(f"{pairs} lines assign several values at once")
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
