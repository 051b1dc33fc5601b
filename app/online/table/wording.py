"""What players say to an online table, and what the app says of its deals."""

from app.online.seen_deals import Verdict
from app.texts import _
from core.table.public import NUDGE


def reactions() -> dict[str, str]:
    """None of them can tell a partner what to play."""
    return {
        "well_played": _("Well played!"),
        "thanks": _("Thanks!"),
        "wow": _("Wow!"),
        "sorry": _("Sorry!"),
        "good_game": _("Good game!"),
    }


def reaction_notice(name: str, reaction: str, *, nudged: bool) -> str:
    """`nudged` is for the player whom a nudge is meant for."""
    if reaction != NUDGE:
        return f"{name}: {reactions().get(reaction, '…')}"
    words = _("{player} is waiting for you.") if nudged else _("{player} sent a nudge.")
    return words.format(player=name)


def deal_note(verdict: Verdict | None) -> str:
    match verdict:
        case Verdict.VERIFIED:
            return _("Deal verified")
        case Verdict.WITHOUT_OUR_VALUE:
            return _("The deal matches the server’s proof, but this device added no randomness to it.")
        case Verdict.PROOF_HOLDS:
            return _("The deal matches the server’s proof.")
        case Verdict.FAILED:
            return _("Warning: this deal doesn’t match the server’s proof.")
    return ""
