"""History's screen, with its files."""

import pytest

from core.match.events import Score
from core.match.seats import Team
from core.messages import match_file
from tests.support.device import scored

pytestmark = pytest.mark.anyio
DAMAGED = '{"format": "bones-match", "vers'


async def test_import_export_and_a_damaged_record(phones):
    phone = await phones.phone()
    await phone.storage.write({"match/bad": DAMAGED})
    await phone.reload()
    await phone.tap("1 stored match can’t be read.")

    for points, answer, report in [
        (150, [], "New: 1."),
        (150, [], "Already here: 1."),
        (160, ["Keep both"], "New: 1."),
    ]:
        backup = match_file.dump_collection([scored("one", Score(Team.B, points))])
        phones.to_pick = [("backup.json", backup.encode())]
        await phone.tap("Open a copy", *answer)
        await phone.sees(report)
        await phone.tap("OK")
    await phone.until(lambda: phone.count("Ana & Cruz 0, Ben & Dee…") == 2)

    exported = await phones.sent_by(phone, "Save a copy", "CSV, for a spreadsheet")
    assert len(exported.decode("utf-8-sig").splitlines()) == 3
    await phone.tap("OK")
    assert await phones.sent_by(phone, "This match can’t be read", "Save it as a file") == DAMAGED.encode()
