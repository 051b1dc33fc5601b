"""Looking back over a played game, and hints in one. docs/bots.md has the method."""

from core.review.graph import chances
from core.review.judging import Finding, findings, hint
from core.review.reasons import Reason
from core.review.timeline import replay_from

__all__ = ["Finding", "Reason", "chances", "findings", "hint", "replay_from"]
