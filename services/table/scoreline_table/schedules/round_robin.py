"""Pair teams so that each meets every other, alternating home and away as far as that can be."""

from collections.abc import Sequence

Pairing = tuple[int, int]


def round_robin(teams: Sequence[int], meetings: int) -> list[list[Pairing]]:
    """Rounds of (home, away). With an odd number of teams, a different one rests each round.

    The first two teams are never at home together, nor are the next two, and so on.
    """
    cycle = _one_cycle(teams)
    rounds = list(cycle)
    for _ in range(meetings - 1):
        # Grounds swap. Starting one round further on spares teams three in a row at one ground.
        shifted = cycle if len(teams) % 2 else cycle[1:] + cycle[:1]
        cycle = [[(away, home) for home, away in pairings] for pairings in shifted]
        rounds += cycle
    return rounds


def _one_cycle(teams: Sequence[int]) -> list[list[Pairing]]:
    """The circle method: an odd number stand in a circle, and pair off across it."""
    circle, centre = (teams, None) if len(teams) % 2 else (teams[:-1], teams[-1])
    size = len(circle)
    rounds = []
    for turn in range(size):
        pairings = []
        if centre is not None:
            pairings.append((circle[turn], centre) if turn % 2 else (centre, circle[turn]))
        for step in range(1, size // 2 + 1):
            ahead, behind = circle[(turn + step) % size], circle[(turn - step) % size]
            pairings.append((ahead, behind) if step % 2 else (behind, ahead))
        rounds.append(pairings)
    return rounds
