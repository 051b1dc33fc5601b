"""The built wheel, and what the core may import."""

import ast
import subprocess
import sys
import zipfile

from server.site.build import ROOT, build_site


def test_the_wheel_alone_builds_the_same_app(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    (wheel,) = tmp_path.glob("bones-*.whl")
    installed = tmp_path / "installed"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(installed)
    # The working folder comes first on the path, so this runs the wheel's copy.
    subprocess.run([sys.executable, "-m", "server", "site", tmp_path / "site"], cwd=installed, check=True)
    # The page names a hash of every other file.
    assert (tmp_path / "site" / "index.html").read_bytes() == build_site(deflate=True)["index.html"]


def test_the_core_imports_only_the_standard_library_and_what_ratings_pairing_and_photos_need():
    imported = set()
    for path in (ROOT / "core").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.level == 0:
                imported.add(node.module.partition(".")[0])
    assert imported - sys.stdlib_module_names == {"core", "openskill", "networkx", "numpy", "PIL"}


def test_the_command_starts_without_the_web_libraries():
    check = (
        "import sys, server.cli; print(sorted({'fastapi', 'flet', 'numpy', 'uvicorn'} & sys.modules.keys()))"
    )
    assert subprocess.check_output([sys.executable, "-c", check], cwd=ROOT, text=True).strip() == "[]"
