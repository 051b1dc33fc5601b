"""Every start pays for what the home screen imports."""

import subprocess
import sys

from server.site.archives import ROOT

JOBS = ("scorekeeper", "play", "online", "tournament", "club", "history", "review", "settings", "table")
LEFT_OUT = (
    *(f"app.{job}." for job in JOBS),
    *(
        "core.bots",
        "core.review",
        "core.tournament",
        "core.table.state",
        "httpx",
        "segno",
        "core.roster",
        "openskill",
    ),
)
SHOWN_ON_HOME = {
    "app.online.held_seats",
    "app.history.job",
    "app.history.reminder",
    "app.history.suggestions",
}


def test_home_loads_no_job_no_bot_and_no_http_client():
    code = "import sys, app.shell, app.home; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert {name for name in loaded if name.startswith(LEFT_OUT)} == SHOWN_ON_HOME


def test_the_scoreboard_loads_no_form_and_no_drawing():
    code = "import sys, app.shell, app.scorekeeper.match_screen; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    later = ("app.scorekeeper.entry.screen", "app.widgets.name_form", "app.sending.senders", "flet.canvas")
    assert [name for name in loaded if name.startswith((*later, "flet.controls.theme"))] == []
