"""`--keep-days`: deletes the tables, scores and tournaments that nobody has changed for that long."""

import logging
import time

from sqlalchemy import Select
from sqlmodel import col, func, select

from server.api.services import Services
from server.scores.storage import KEPT_SECONDS
from server.store.deletion import DELETED, delete
from server.store.models import Code, Score, TableChange, TableHead, TournamentHead, TournamentLink

DAY = 24 * 3600
# Moves wait behind each transaction.
_CODES_AT_ONCE = 10

log = logging.getLogger(__name__)


async def delete_old_data(services: Services, days: float) -> None:
    since, count = time.time() - days * DAY, 0
    # Tournaments come last, since each stays for as long as one of its matches does.
    for old in (_old_tables(since), _old_scores(since), _old_tournaments(since)):
        batch = old.order_by(col(Code.code)).limit(_CODES_AT_ONCE)
        while codes := await delete(services.database, services.peers, batch):
            count += len(codes)
    if count:
        log.info("Deleted what nobody had changed for %g days: %d in all", days, count)


def _old_tables(since: float) -> Select[str]:
    """Only people's changes count, which are those with a request. An expiry is none."""
    changed = select(TableChange).where(
        TableChange.code == Code.code, col(TableChange.request).is_not(None), TableChange.at > since
    )
    owes_report = select(TournamentLink).where(TournamentLink.target == Code.code, TournamentLink.owes_report)
    return select(Code.code).join(TableHead).where(Code.at <= since, ~changed.exists(), ~owes_report.exists())


def _old_scores(since: float) -> Select[str]:
    """One that is no longer shared holds nothing, and goes by its age."""
    changed_at = func.coalesce(col(Score.expires_at) - KEPT_SECONDS, Code.at)
    return select(Code.code).join(Score).where(changed_at <= since)


def _old_tournaments(since: float) -> Select[str]:
    kept_matches = select(TournamentLink.code).join(Code).where(Code.kind != DELETED).correlate(None)
    return (
        select(Code.code)
        .join(TournamentHead)
        .where(TournamentHead.changed_at <= since, col(Code.code).not_in(kept_matches))
    )
