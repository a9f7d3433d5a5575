"""Lists the benchmarks, or runs one: python -m benchmarks [NAME [ARGUMENT]...]"""

import ast
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent


def summaries() -> dict[str, str]:
    """By name. The files are only read, since some import what may not be installed."""
    sources = {path.parent.name: path.with_stem("__init__") for path in HERE.glob("*/__main__.py")}
    for path in HERE.glob("[!_]*.py"):
        if "\ndef main(" in path.read_text("utf-8"):
            sources[path.stem] = path
    return {name: _first_line(sources[name]) for name in sorted(sources)}


def _first_line(path: Path) -> str:
    return (ast.get_docstring(ast.parse(path.read_text("utf-8"))) or "").partition("\n")[0]


def main() -> None:
    known, arguments = summaries(), sys.argv[1:]
    if arguments and arguments[0] in known:
        name, *rest = arguments
        sys.exit(subprocess.call([sys.executable, "-m", f"benchmarks.{name}", *rest]))
    print("python -m benchmarks NAME [ARGUMENT]... runs one of these:\n")
    for name, summary in known.items():
        print(f"{name:<18}{summary}")
    if arguments and arguments[0] not in ("-h", "--help"):
        sys.exit(f"\nThere is no benchmark called {arguments[0]}.")


if __name__ == "__main__":
    main()
