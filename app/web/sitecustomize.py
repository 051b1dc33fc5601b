"""Added to the browser's standard library, where Python runs it before Pyodide's own imports."""

import zipimport

TYPE_CHECKING = False  # `typing` is large, and should be loaded only after this has run.
if TYPE_CHECKING:
    from typing import Any

# Pyodide's version is pinned with flet-web's, and these private parts with it.
zip_internals: "Any" = zipimport


def find_filename(importer: "Any", name: str) -> str:
    """A module's path. `zipimport` would load the whole module a second time to learn it."""
    stem = zip_internals._get_module_path(importer, name)
    for suffix in ("/__init__.py", ".py"):
        if stem + suffix in importer._get_files():
            return f"{importer.archive}/{stem}{suffix}"
    raise zipimport.ZipImportError(f"can't find module {name!r}", name=name)


zip_internals.zipimporter.get_filename = find_filename
