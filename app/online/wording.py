"""What players say to an online table."""

from app.texts import _


def reactions() -> dict[str, str]:
    """None of them can tell a partner what to play."""
    return {
        "well_played": _("Well played!"),
        "thanks": _("Thanks!"),
        "wow": _("Wow!"),
        "sorry": _("Sorry!"),
        "good_game": _("Good game!"),
    }
