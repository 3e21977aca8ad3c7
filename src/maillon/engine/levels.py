"""The levels of play.

A weaker level looks less far and trusts its first impression less exactly, by the same amounts
from the first move to the last. So it plays moves that look right and are not, as people do.
"""

import random
from dataclasses import dataclass

from maillon.engine.analysis import Analysis
from maillon.errors import MaillonError
from maillon.rules import Move
from maillon.text import quoted


@dataclass(frozen=True)
class Level:
    number: int
    name: str
    visits: int | None
    """The positions that it looks at for a move. None is full strength, within the time given."""
    temperature: float
    """How loosely it follows its own preferences. At 0 it always plays its favourite."""
    playout_visits: int | None
    """The same as `visits`, for games with no network."""
    breadth: int = 12
    """The moves that it draws from. Others would look like no idea at all, not like a wrong one."""

    def pick(self, analysis: Analysis, chance: random.Random) -> Move:
        """Draw a move. The prior stands in for visits where there are few or none."""
        if self.temperature == 0:
            return analysis.moves[0].move
        moves = analysis.moves[: self.breadth]
        weights = [(move.visits + move.prior) ** (1 / self.temperature) for move in moves]
        return chance.choices(moves, weights)[0].move


LEVELS = (
    Level(1, "first-game", 0, 3.0, 2, breadth=20),
    Level(2, "beginner", 0, 2.3, 5),
    Level(3, "casual", 0, 1.25, 12),
    Level(4, "keen", 0, 0.78, 40),
    Level(5, "club", 0, 0.35, 150),
    Level(6, "strong", 20, 0.3, 600),
    Level(7, "expert", 400, 0, 2500),
    Level(8, "master", None, 0, None),
)


def find_level(wanted: Level | int | str | None) -> Level:
    """A level by its number or its name. None is the strongest."""
    if wanted is None:
        return LEVELS[-1]
    if isinstance(wanted, Level):
        return wanted
    for level in LEVELS:
        if str(wanted).strip().lower() in (str(level.number), level.name):
            return level
    names = ", ".join(level.name for level in LEVELS)
    raise MaillonError(
        "there is no level {wanted}: give 1 to {count}, or {names}",
        wanted=quoted(str(wanted)),
        count=len(LEVELS),
        names=names,
    )
