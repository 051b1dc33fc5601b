"""An evening as a club's documents: a chain of steps, each made by the device that ran it then.

If a device that was given up for dead goes on, the chain forks. The fork with more handovers stands.
"""

from __future__ import annotations

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from core import codec
from core.club.evening.events import Arrive, Event
from core.club.evening.log import Log
from core.club.seasons import unix_time
from core.documents import kinds
from core.documents.versions import Documents, current, digest
from core.errors import Refusal
from core.messages.documents import Version
from core.messages.evenings import Step

LONGEST_SECONDS = 18 * 3600


@dataclass(frozen=True)
class SharedEvening:
    log: Log
    """Unchecked: reading its `evening` can raise a Refusal."""
    last_id: str
    last: Step


def evening_id(log: Log) -> str:
    """When it began, in Unix milliseconds."""
    return str(round(1000 * unix_time(log.started)))


def is_of_tonight(evening: str, now: float) -> bool:
    is_time = evening.isascii() and evening.isdigit() and len(evening) < 20
    return is_time and abs(now - int(evening) / 1000) < LONGEST_SECONDS


def step_keys(documents: Documents) -> dict[str, list[str]]:
    """By evening."""
    keys = defaultdict(list)
    for key in documents:
        if key.startswith(f"{kinds.STEP}/"):
            keys[key.partition("/")[2].partition(".")[0]].append(key)
    return dict(keys)


def shared_evening(documents: Documents, evening: str) -> SharedEvening | None:
    """As far as its steps have arrived. None once someone who came to it has been forgotten."""
    later: dict[str, list[tuple[str, Step]]] = defaultdict(list)
    for key in step_keys(documents).get(evening, ()):
        if any(version.blanked for version in documents[key]):
            return None
        if step := next(filter(None, map(_read, current(documents[key]))), None):
            later[step.after].append((key.partition(".")[2], step))
    chains = [[first] for first in later.pop("", ())]
    for chain in chains:
        chains += [[*chain, one] for one in later.pop(chain[-1][0], ())]
    if not chains:
        return None
    chain = max(chains, key=lambda one: (one[-1][1].handovers, len(one), one[-1][0]))
    events: tuple[Event, ...] = ()
    for _id, step in chain:
        events = events[: step.kept] + step.events
    return SharedEvening(Log(chain[0][1].started, events), *chain[-1])


def log_under_way(documents: Documents, evening: str) -> Log | None:
    """None if it has ended, or can't go on."""
    with suppress(Refusal, ValueError, OverflowError):
        shared = shared_evening(documents, evening)
        if shared and evening_id(shared.log) == evening and not shared.log.evening.finished:
            return shared.log
    return None


def tonights(documents: Documents, now: float) -> Log | None:
    """The latest that is under way."""
    begun = sorted((one for one in step_keys(documents) if is_of_tonight(one, now)), reverse=True)
    return next(filter(None, (log_under_way(documents, one) for one in begun)), None)


def next_step(documents: Documents, log: Log, device: str) -> tuple[str, Step] | None:
    """The key and the step that bring the club's evening to this log, and this device to running it."""
    evening = evening_id(log)
    if (shared := shared_evening(documents, evening)) is None:
        if evening in step_keys(documents):  # Someone in it was forgotten.
            return None
        step = Step(device, started=log.started, events=log.events)
    elif shared.last.runner == device and shared.log.events == log.events:
        return None
    else:
        old, handovers = shared.log.events, shared.last.handovers + (shared.last.runner != device)
        both = list(zip(old, log.events, strict=False))
        kept = next((at for at, (theirs, ours) in enumerate(both) if theirs != ours), len(both))
        step = Step(device, shared.last_id, "", handovers, kept, log.events[kept:])
    return f"{kinds.STEP}/{evening}.{digest(codec.dumps(step))[:12]}", step


def names_in(version: Version) -> set[str]:
    events = step.events if (step := _read(version)) else ()
    arrived = (event.who for event in events if isinstance(event, Arrive))
    seated = (team for event in events for team in getattr(event, "teams", ()))
    return {name for names in (*arrived, *seated) for name in names}


@lru_cache(maxsize=1000)
def _read(version: Version) -> Step | None:
    try:
        return kinds.read_body(Step, version)
    except Refusal:
        return None
