"""What is believed of a league's teams, and how a set of results changes that.

Goals are Poisson counts. The log of a side's mean is the league's level, plus half the home
advantage, plus its quality less its opponent's, plus the openness of both. The belief about all
those numbers is one normal distribution, which a Kalman filter carries from match to match.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.signedinteger[Any]]
Kind = TypeVar("Kind", bound=np.generic)

# Leagues differ in how far apart their teams are. One belief is kept for each of these standard
# deviations of quality, and each is weighted by how well it has foretold the results.
_SPREADS = np.array([0.09, 0.14, 0.21, 0.3, 0.5])
_SPREAD_ODDS = np.array([1, 2, 3, 2, 0.5])
_LEVEL_DOUBT = 0.3
_HOME_ADVANTAGE, _HOME_DOUBT = 0.25, 0.08
_OPENNESS_SPREAD = 0.1
# A better team gains a little more in attack than in defence.
_ATTACK, _DEFENCE = 1.1, 0.9
# How far a team's quality wanders with each match, and between seasons.
DRIFT, _SUMMER_DRIFT = 0.018, 0.08
# The share of a team's openness that lasts the summer, and of the leavers' quality that a
# newcomer is expected to have.
_CARRIED = 0.65
_NEWCOMER_DOUBT = 0.12
# Margins vary a little less than two independent Poisson counts would.
_NOISE = 0.85
# Goals beyond this many standard deviations say nothing more of a team.
_ROUT = 3
_NEWTON_STEPS = 4

LEVEL, HOME, FIRST_TEAM = 0, 1, 2


def log_goals(strengths: Floats, home: Ints, away: Ints, at_home: Floats) -> tuple[Floats, Floats]:
    """The log of each side's mean goals.

    A row of `strengths` is the level, the home advantage, each team's quality, and each team's
    openness. The teams are one row of indices for all rows, or a row for each.
    """
    quality, openness = np.split(strengths[:, FIRST_TEAM:], 2, axis=1)
    scores = strengths[:, [LEVEL]] + openness + _ATTACK * quality
    concedes = openness - _DEFENCE * quality
    advantage = strengths[:, [HOME]] / 2 * at_home.astype(strengths.dtype)
    return (
        of_teams(scores, home) + of_teams(concedes, away) + advantage,
        of_teams(scores, away) + of_teams(concedes, home) - advantage,
    )


def of_teams(values: NDArray[Kind], teams: Ints) -> NDArray[Kind]:
    return values.take(teams, 1) if teams.ndim == 1 else np.take_along_axis(values, teams, 1)


@dataclass(frozen=True)
class Belief:
    """The first axis of each array is the spread."""

    means: Floats
    covariances: Floats
    log_weights: Floats

    @property
    def teams(self) -> int:
        return int(self.means.shape[1] - FIRST_TEAM) // 2

    @classmethod
    def fresh(cls, teams: int, goals_a_side: float) -> "Belief":
        deviations = np.full((len(_SPREADS), FIRST_TEAM + 2 * teams), _OPENNESS_SPREAD)
        deviations[:, [LEVEL, HOME]] = _LEVEL_DOUBT, _HOME_DOUBT
        deviations[:, FIRST_TEAM : FIRST_TEAM + teams] = _SPREADS[:, None]
        means = np.zeros_like(deviations)
        means[:, [LEVEL, HOME]] = np.log(goals_a_side), _HOME_ADVANTAGE
        return cls(means, _diagonal(deviations**2), np.log(_SPREAD_ODDS))

    def next_season(self, formerly: Sequence[int | None]) -> "Belief":
        """`formerly` has each team's index in this season, or None for a newcomer.

        A newcomer is expected to be like those that left. So it is weak in a top division, and
        middling in one that teams leave both ways.
        """
        teams, left = len(formerly), sorted(set(range(self.teams)) - set(formerly))
        carry = np.zeros((len(_SPREADS), FIRST_TEAM + 2 * teams, self.means.shape[1]))
        carry[:, LEVEL, LEVEL] = carry[:, HOME, HOME] = 1
        noise = np.full(carry.shape[:2], DRIFT**2)
        for team, was in enumerate(formerly):
            quality, openness = FIRST_TEAM + team, FIRST_TEAM + teams + team
            if was is None:
                carry[:, quality, [FIRST_TEAM + each for each in left]] = _CARRIED / (
                    len(left) or 1
                )
                # Where most teams are new, or none left, a newcomer could be anybody.
                like_leavers = 0 < len(left) <= self.teams / 2
                noise[:, quality] = _NEWCOMER_DOUBT**2 if like_leavers else _SPREADS**2
                noise[:, openness] = _OPENNESS_SPREAD**2
            else:
                carry[:, quality, FIRST_TEAM + was] = np.sqrt(1 - (_SUMMER_DRIFT / _SPREADS) ** 2)
                noise[:, quality] = _SUMMER_DRIFT**2
                carry[:, openness, FIRST_TEAM + self.teams + was] = _CARRIED
                noise[:, openness] = (1 - _CARRIED**2) * _OPENNESS_SPREAD**2
        covariances = carry @ self.covariances @ carry.mT + _diagonal(noise)
        return Belief(np.matvec(carry, self.means), covariances, self.log_weights)

    def after(self, home: Ints, away: Ints, at_home: Floats, goals: Floats) -> "Belief":
        """Learn from matches in which no team plays twice. `goals` are all home, then all away."""
        drift = np.zeros(self.means.shape[1])
        drift[FIRST_TEAM + np.concatenate([home, away])] = DRIFT**2
        covariances = self.covariances + np.diag(drift)
        design = np.hstack(log_goals(np.eye(len(drift)), home, away, at_home))
        expected, gain = self.means @ design, covariances @ design
        doubt = design.T @ gain

        weights = self.weights()
        usual, variance = np.exp(weights @ expected), weights @ doubt.diagonal(axis1=1, axis2=2)
        goals = np.minimum(goals, usual + _ROUT * np.sqrt(usual + usual**2 * variance))

        fitted = expected
        for _ in range(_NEWTON_STEPS):
            total = doubt + _diagonal(_NOISE / np.exp(fitted))
            surprise = fitted - expected + goals / np.exp(fitted) - 1
            pull = np.linalg.solve(total, surprise[..., None])[..., 0]
            fitted = expected + np.matvec(doubt, pull)

        # Laplace's approximation of how likely each spread made these results.
        fit = (goals * fitted - np.exp(fitted)) / _NOISE - (pull * (fitted - expected) + fitted) / 2
        return Belief(
            self.means + np.matvec(gain, pull),
            covariances - gain @ np.linalg.solve(total, gain.mT),
            self.log_weights + fit.sum(axis=1) - np.linalg.slogdet(total).logabsdet / 2,
        )

    def weights(self) -> Floats:
        odds: Floats = np.exp(self.log_weights - self.log_weights.max())
        return odds / np.sum(odds)

    def merged(self) -> tuple[Floats, Floats]:
        """The mean and the covariance, over all spreads."""
        weights = self.weights()
        mean = weights @ self.means
        apart = self.means - mean
        return mean, np.tensordot(weights, self.covariances, 1) + (weights * apart.T) @ apart


def _diagonal(rows: Floats) -> Floats:
    return rows[:, :, None] * np.eye(rows.shape[1])
