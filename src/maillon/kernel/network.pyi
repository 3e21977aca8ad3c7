from collections.abc import Callable, Mapping

from maillon.kernel.core import Position

INPUT_PLANES: int
PLAYER_PLANES: int
ROUTE_PLANE: int
FULL_SCALE: int

class _SelfPlay:
    """The constants of kernel/network/selfplay.hpp."""

    considered: int
    favourites: int
    logit_range: float
    least_range: float
    least_logits_per_value: float
    softness: float
    exploration: float
    untried_penalty: float
    hopeless: float
    hopeless_plies: int

SELF_PLAY: _SelfPlay

class Network:
    def __init__(self, layers: Mapping[str, tuple[bytes, bytes]]) -> None:
        """Each layer's weights and biases, as 32-bit floats."""

    def predict(self, position: Position) -> tuple[float, list[float]]:
        """The mover's value, from -1 to 1, and a logit for each cell."""

def features(cols: int, rows: int, boards: bytes) -> bytes:
    """`INPUT_PLANES` bytes for each cell, given as 0 (empty), 1 (the mover's) or 2."""

def play_game(
    network: Network,
    size: int,
    simulations: int,
    play_out: bool,
    seed: int,
    heartbeat: Callable[[], bool] | None,
) -> tuple[list[int], int, bool, list[float], bytes]:
    """The moves, how many were random, whether White won, the values and the policies."""
