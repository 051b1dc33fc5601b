# PyInstaller's recipe, which build.py runs.
import os
import sys
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

sys.path.insert(0, SPECPATH)
import contents
import notices

# A distribution's metadata holds its version and its licence.
licences = [entry for name in ("bones", *contents.dependencies()) for entry in copy_metadata(name)]
found = Analysis(
    ["entry.py"],
    pathex=[str(contents.ROOT)],
    hiddenimports=[*contents.own_modules(), *contents.compiled_helpers()],
    datas=[*contents.data_files(), *licences],
    excludes=[*contents.unwanted_modules(), *contents.unused_lexers(), *contents.UNUSED_MODULES],
)
modules = [name for name, _source, _kind in found.pure]
binaries = [name for name, _source, kind in found.binaries if kind != "SYMLINK"]
written = {
    notices.NOTICES: notices.download_notices(modules, binaries, contents.dependencies()),
    "app-url.txt": os.environ.get("BONES_APP_URL", ""),
}
for name, text in written.items():
    Path(workpath, name).write_text(text, "utf-8")
    found.datas.append((name, str(Path(workpath, name)), "DATA"))
code = [PYZ(found.pure), found.scripts]
if sys.platform == "linux":
    # A folder starts sooner than one file, which unpacks itself at each start.
    program = EXE(*code, name="bones", exclude_binaries=True, contents_directory="bones-files", upx=False)
    COLLECT(program, found.binaries, found.datas, name="bones", upx=False)
else:
    # One file can't be run from inside its zip with the rest missing, and macOS asks about it only once.
    EXE(*code, found.binaries, found.datas, name="bones", upx=False)
