"""Each job, in WebKit and Firefox. One page serves all jobs."""

import sys

import pytest

from tests.browser import engines, passes
from tests.browser.everywhere import DesktopPlayer
from tests.server.table_client import api_of

ONLY_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="WebKitGTK runs only on Linux")


def do_each_job(player, bones):
    with api_of(bones) as api:
        passes.keep_score(player)
        passes.pass_and_play(player)
        passes.play_online(player, api)
        passes.run_the_desk(player, api)


@pytest.mark.parametrize("engine", [pytest.param(engines.webkit, marks=ONLY_LINUX), engines.firefox])
def test_each_job_in_another_engine(engine, bones):
    with engine() as driver:
        do_each_job(DesktopPlayer(driver, bones.url), bones)
