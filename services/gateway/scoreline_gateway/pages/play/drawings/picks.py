"""The round to pick."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from scoreline_gateway.pages.play.drawings.pool import OwnPick, PoolDrawing, form_key, number
from scoreline_gateway.pages.play.pick_form import Changes
from scoreline_gateway.screens.drawing import Answer
from scoreline_gateway.screens.pieces import Piece, Pieces, text
from scoreline_shared.ordinals import ordinal

# How a member's other pools compare is too much to read for a crowd, so only a whole page has it.
OTHER_POOLS_AS_THEY_ARE = Piece('<div id="all-pools" data-as-is hidden></div>')


class PicksDrawing(PoolDrawing):
    template = "play/drawings/picks.html"
    sent: ClassVar[Changes] = Changes()

    def values(self) -> dict[str, Any]:
        return super().values() | {"sent": self.sent}

    def for_onlookers(self) -> Pieces:
        return ()

    def for_members(self, own: Answer, now: str) -> Iterator[Pieces]:
        fixtures, part = self.shared["fixtures"], self.part
        rows = [(f"stored-{each['fixture']}", f"pick-{each['fixture']}") for each in fixtures]
        has_joker = self.shared["pool"]["joker"] and self.shared["chosen"] != "none"
        joker_open = has_joker and any(each["open"] for each in fixtures)
        clock = text(now)
        for id_, position, points, exact, picks in zip(
            own["id"],
            own["position"],
            own["points"],
            own["correct_scores"],
            self.own_picks(own, [*fixtures, *self.shared["earlier"]]),
            strict=True,
        ):
            picked, scored, in_play, joker = _sum_up(picks[: len(rows)])
            joker_moves = bool(joker_open and (joker is None or joker["open"]))
            holes = {
                "now": clock,
                "form-key": form_key(),
                "id": text(id_),
                "position": text(ordinal(position)),
                "points": number(points),
                "correct_scores": number(exact),
                "catch-up": self._catch_up(picks[len(rows) :]),
                "tally": part("tally", picked, scored, in_play),
                "joker": text(joker["fixture"] if joker else ""),
                "no-joker": part("no_joker", joker is None),
                "other-pools": (OTHER_POOLS_AS_THEY_ARE,),
            }
            for (stored, row), pick in zip(rows, picks, strict=False):
                holes[stored], holes[row] = part("stored", pick), part("row", pick, joker_moves)
            yield self.stencil("region", joker_moves).fill(holes)

    def _catch_up(self, earlier: Sequence[OwnPick]) -> Pieces:
        if not earlier:
            return ()
        unpicked = Counter(pick["round"] for pick in earlier if not pick["made_at"])
        return [piece for each in unpicked.items() for piece in self.part("catch_up", *each)]


def _sum_up(picks: Sequence[OwnPick]) -> tuple[int, float | None, float | None, OwnPick | None]:
    """How many are made, what they have earned, what those in play would, and the joker's."""
    picked, points, in_play, joker = 0, None, None, None
    for pick in picks:
        if pick["made_at"]:
            picked += 1
            if pick["points"] is not None:
                points = (points or 0) + pick["points"]
            elif pick["live_points"] is not None:
                in_play = (in_play or 0) + pick["live_points"]
            if pick["joker"] and not pick["joker_free"]:
                joker = pick
    return picked, points, in_play, joker


def drawing_of(refused: Changes) -> type[PicksDrawing]:
    """For one player's form, which is drawn again with what was changed in it and its errors."""

    class Refused(PicksDrawing):
        sent, is_shared = refused, False

    return Refused
