"""GitHub's workflows can't be run here, so they are linted."""

import re
import subprocess
from pathlib import Path

import pytest

from tests.support.programs import find_from_conda_forge, required

ROOT = Path(__file__).parent.parent
WORKFLOWS = ROOT / ".github" / "workflows"


@pytest.mark.slow
def test_actionlint_finds_no_fault():
    command = [required(find_from_conda_forge("actionlint")), *WORKFLOWS.glob("*.yml")]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_the_readme_names_the_downloads_that_a_release_has():
    built, named = (
        set(re.findall(r"Bones-[\w-]+\.(?:exe|zip|tar\.gz|apk)", path.read_text("utf-8")))
        for path in (WORKFLOWS / "release.yml", ROOT / "README.md")
    )
    assert named == built != set()
