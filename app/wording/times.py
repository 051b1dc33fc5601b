"""Dates and times, as this device shows them."""

from __future__ import annotations

import time
from datetime import datetime

from app.device import region
from app.texts import _


def when(started: str) -> str:
    try:
        local = datetime.fromisoformat(started).astimezone()
    except (ValueError, OverflowError, OSError):
        return ""
    month = _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()[local.month - 1]
    return f"{local.day} {month} {local.year}, {time_of_day(local)}"


def day(local: datetime) -> str:
    weekdays = _("Monday Tuesday Wednesday Thursday Friday Saturday Sunday")
    months = _("January February March April May June July August September October November December")
    return _("{weekday} {day} {month}").format(
        weekday=weekdays.split()[local.weekday()], day=local.day, month=months.split()[local.month - 1]
    )


def next_evening(at: float | None) -> str:
    """Blank if it isn't known, or that evening is over."""
    if at is None or at < time.time() - 6 * 3600:
        return ""
    local = datetime.fromtimestamp(at).astimezone()
    return _("Next: {day}, {time}").format(day=day(local), time=time_of_day(local))


def time_of_day(local: datetime) -> str:
    """By the device's 12 or 24 hour clock."""
    if not region.twelve_hour_clock():
        return f"{local:%H:%M}"
    pattern = _("{time} AM") if local.hour < 12 else _("{time} PM")
    return pattern.format(time=f"{local.hour % 12 or 12}:{local:%M}").replace(" ", "\N{NO-BREAK SPACE}")
