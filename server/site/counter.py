"""The photo counter's zip, which a browser fetches apart from the app: NumPy, the code and the weights."""

from core.photo.count import WEIGHTS
from server.site.archives import COUNTER_CODE, ROOT, Files, read_files, wheel_files

# What `import numpy` doesn't load, and the counter doesn't use.
UNUSED_OF_NUMPY = (
    "numpy/_pyinstaller/", "numpy/ctypeslib/", "numpy/f2py/", "numpy/fft/", "numpy/ma/", "numpy/polynomial/",
    "numpy/random/", "numpy/testing/",
)  # fmt: skip
EXTENSIONS = ("numpy/_core/_multiarray_umath.", "numpy/linalg/_umath_linalg.")


def counter_files() -> Files:
    numpy = {
        name: data
        for name, data in wheel_files("numpy").items()
        if (name.endswith(".py") and "/tests/" not in name and not name.startswith(UNUSED_OF_NUMPY))
        or (name.endswith(".so") and name.startswith(EXTENSIONS))
        or ".dist-info/licenses/" in name
    }
    return numpy | read_files(ROOT, COUNTER_CODE) | read_files(ROOT / "assets", [WEIGHTS])
