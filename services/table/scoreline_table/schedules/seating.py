"""Put a round robin's teams in an order that keeps their pitches free.

A team's place in the order, its seat, settles the rounds in which it is at home.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from scoreline_table.schedules.round_robin import round_robin

# A set of rounds, with one bit for each.
Rounds = int


def seated(pitches: Mapping[int, str], meetings: int, booked: Mapping[str, Rounds]) -> list[int]:
    """`pitches` has each team's, which may be empty. `booked` is when others have each pitch.

    Two teams of one pitch always take turns. Other bookings are avoided as far as exchanging seats
    can do it.
    """
    sharers: dict[str, list[int]] = defaultdict(list)
    for team, pitch in pitches.items():
        if pitch:
            sharers[pitch].append(team)
    paired = [team for its in sharers.values() for team in its[: len(its) // 2 * 2]]
    order = paired + [team for team in pitches if team not in paired]
    if not any(booked.values()):
        return order
    at_home = [0] * len(order)
    for n, pairings in enumerate(round_robin(range(len(order)), meetings)):
        for seat, _ in pairings:
            at_home[seat] |= 1 << n

    def clashes(team: int, seat: int) -> int:
        return (at_home[seat] & booked.get(pitches[team], 0)).bit_count()

    while True:
        gains = (
            (sum(clashes(order[a], a) - clashes(order[a], b) for a, b in move.items()), move)
            for move in _exchanges(order, set(paired))
        )
        gain, best = max(gains, key=lambda each: each[0], default=(0, {}))
        if gain <= 0:
            return order
        order = [order[best.get(seat, seat)] for seat in range(len(order))]


def _exchanges(order: Sequence[int], paired: set[int]) -> Iterator[dict[int, int]]:
    """Each is a map of seat to seat. None of them parts two teams that take turns."""
    for a, b in combinations(range(len(order)), 2):
        if a // 2 == b // 2 or paired.isdisjoint((order[a], order[b])):
            yield {a: b, b: a}
        if a // 2 != b // 2 and a % 2 == 0 and b ^ 1 < len(order):
            yield {a: b, b: a, a + 1: b ^ 1, b ^ 1: a + 1}
