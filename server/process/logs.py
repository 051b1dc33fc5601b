"""The server's log: a line for each event on standard error, with nothing that a player sent or holds."""

import logging
import traceback
from datetime import UTC, datetime


class PlainFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC)
        # Later lines are where PostgreSQL quotes a row, and asyncio a task's arguments.
        first, *later = record.getMessage().splitlines() or [""]
        lines = [f"{time:%Y-%m-%dT%H:%M:%SZ} {record.levelname} {''.join(filter(str.isprintable, first))}"]
        # Uvicorn reports a fault in starting or stopping as the text of a traceback.
        lines += [line for line in later if line.startswith('  File "')]
        if record.exc_info and record.exc_info[1]:
            lines += _trace(record.exc_info[1])
        return "\n".join(lines)


def _trace(fault: BaseException) -> list[str]:
    """Where each fault of the chain arose, and its kind. Its own text may quote a token or a hand."""
    chain = [fault]
    while (cause := _cause(chain[-1])) and cause not in chain:
        chain.append(cause)
    lines: list[str] = []
    for each in reversed(chain):
        lines += [
            "Traceback (most recent call last):",
            *map(str.rstrip, traceback.format_tb(each.__traceback__)),
        ]
        reason = f": {each.strerror}" if isinstance(each, OSError) and each.strerror else ""
        lines.append(type(each).__name__ + reason)
    return lines


def _cause(fault: BaseException) -> BaseException | None:
    return fault.__cause__ if fault.__suppress_context__ else fault.__context__


def start_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(PlainFormatter())
    threshold = logging.getLevelNamesMapping()[level.upper()]
    # Below warnings, libraries log requests and SQL.
    logging.basicConfig(level=max(threshold, logging.WARNING), handlers=[handler], force=True)
    logging.getLogger("server").setLevel(threshold)
