"""The notices of a download, from what PyInstaller found. Given a folder of packages, it prints an APK's."""

import re
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from server.errors import SetupError
from server.site.archives import ROOT
from server.site.build import build_site
from server.site.notices import NOTICES, as_text, kept, of_distribution, parts_of_site

__all__ = ["NOTICES", "apk_notices", "download_notices"]

# Libraries of the system, and those that a wheel brings with no licence. The texts in licences/ are
# from Debian 12's packages. CPython's own notice covers those that have none here.
NATIVE_PARTS = {
    r"(lib)?(python|z\b|zlib|bz2|lzma|zstd|ffi|expat|mpdec|sqlite3)": (),
    r"lib(ssl|crypto)\b": ("OpenSSL",),
    r"libpq\b": ("libpq", "GNU"),
    r"lib(krb5|k5crypto|gssapi_krb5)": ("Kerberos",),
    r"libcom_err\b": ("com_err",),
    r"lib(ldap|lber)\b": ("OpenLDAP",),
    r"libsasl2\b": ("Cyrus-SASL",),
    r"libkeyutils\b": ("keyutils", "GNU"),
    r"libcrypt\b": ("libxcrypt", "GNU"),
    r"libselinux\b": ("libselinux",),
    r"libpcre": ("PCRE",),
    r"libuuid\b": ("libuuid",),
    r"lib(ncurses|tinfo|panel)": ("ncurses",),
    r"lib(gcc_s|stdc\+\+)": ("GNU",),
    r"api-ms-win|ucrtbase|vcruntime|msvcp": ("Microsoft",),
}
# Their own licence files go through each library that they bring.
_SELF_DESCRIBED = re.compile(r"(numpy|pillow|PIL)[./]")
_EXTENSION = re.compile(r"\.(cpython-[\w-]+\.so|abi3\.so|pyd)$")


def download_notices(modules: list[str], binaries: list[str], dependencies: set[str]) -> str:
    """A library that nothing here accounts for stops the build."""
    notices = parts_of_site(build_site())
    paths = [Path(name).as_posix() for name in binaries]
    owners = metadata.packages_distributions()
    held = {owner for name in (*modules, *paths) for owner in owners.get(re.split(r"[/.]", name)[0], ())}
    for name in {"pyinstaller", *dependencies, *held} - {"bones"}:
        notices |= of_distribution(metadata.distribution(name))
    for path in paths:
        if not (_EXTENSION.search(path) or _SELF_DESCRIBED.match(path)):
            notices |= kept(_parts_of(path), Path(__file__).with_name("licences"))
    home = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    notices[f"Python {sys.version.split()[0]}"] = Path(home, "LICENSE.txt").read_text("utf-8")
    return as_text(notices)


def apk_notices(packages: Path) -> str:
    """Flutter puts its own notices in the APK."""
    found = [metadata.Distribution.at(path) for path in packages.rglob("*.dist-info")]
    if not found:
        raise SetupError(f"There are no Python packages in {packages}.")
    notices = kept(["CPython", "Material-Icons"]) | kept(["OpenSSL"], Path(__file__).with_name("licences"))
    notices |= {f"fonts/{path.name}": path.read_text("utf-8") for path in ROOT.glob("assets/fonts/*.txt")}
    for distribution in found:
        notices |= of_distribution(distribution)
    return as_text(notices)


def _parts_of(binary: str) -> tuple[str, ...]:
    for pattern, parts in NATIVE_PARTS.items():
        if re.match(pattern, Path(binary).name, re.IGNORECASE):
            return parts
    raise SetupError(f"{binary} has no notice. Add it to NATIVE_PARTS in scripts/bundling/notices.py.")


if __name__ == "__main__":
    sys.stdout.buffer.write(apk_notices(Path(sys.argv[1])).encode())
