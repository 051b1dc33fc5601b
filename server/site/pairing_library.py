"""The part of networkx that pairs a round, for the browser.

The whole is 2 MB and slow to import. This is too small to be worth a download of its own, which a desk in a
hall could be caught without.
"""

import ast
from functools import cache
from importlib import metadata
from pathlib import Path

SOURCE = "networkx/algorithms/matching.py"
_FUNCTIONS = ("matching_dict_to_set", "max_weight_matching")


@cache
def pairing_library() -> dict[str, bytes]:
    installed = metadata.distribution("networkx")
    module = ast.parse(Path(str(installed.locate_file(SOURCE))).read_bytes())
    functions = [
        node for node in module.body if isinstance(node, ast.FunctionDef) and node.name in _FUNCTIONS
    ]
    for function in functions:
        # The decorators only choose a backend, and refuse other kinds of graph.
        function.decorator_list, function.body = [], function.body[1:]
    code = "\n".join(["from itertools import repeat", *map(ast.unparse, functions)])
    licence = installed.read_text("licenses/LICENSE.txt") or ""
    return {"networkx/__init__.py": code.encode(), "networkx/LICENSE.txt": licence.encode()}
