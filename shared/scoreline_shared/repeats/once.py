"""Carry out an action, or give the answer of the request that did."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from flask import Response

from scoreline_shared import call
from scoreline_shared.background import renewing
from scoreline_shared.problems import Conflict, InvalidInput, Problem
from scoreline_shared.repeats.actions import Action
from scoreline_shared.repeats.limits import LEASE_SECONDS, MAX_KEPT_ANSWER_BYTES
from scoreline_shared.repeats.memory import Claim, Memory, Outcome, Standing
from scoreline_shared.storage.store import STORE_ERRORS

KEY_HEADER = "Idempotency-Key"
REPLAYED_HEADER = "Idempotent-Replayed"

_LONGEST_WAIT_SECONDS = 600
_POLL_SECONDS = (0.02, 0.5)


class KeyReused(InvalidInput):
    kind, title = "key-reused", "Key already used"


class StillRunning(Conflict):
    kind, title = "still-running", "First request still running"


class OutcomeUnknown(Conflict):
    kind, title = "outcome-unknown", "First answer lost"


def once(
    memory: Memory,
    action: Action,
    run: Callable[[str], Response],
    kept: timedelta,
    *,
    insists: bool = False,
) -> Response:
    """Only a success is kept. `run` gets the id of the attempt. See Claim for `insists`."""
    claim = Claim(
        holder=secrets.token_hex(8),
        fingerprint=action.fingerprint,
        kept_seconds=int(kept.total_seconds()),
        insists=insists,
    )
    standing = _wait_for_turn(memory, action, claim)
    if standing.state != "yours":
        return _first_answer(action, standing)
    outcome = Outcome(claim=claim, attempt=standing.attempt)
    status = 500
    with call.noting_writes() as writes:
        try:
            with renewing(lambda: memory.claim(action.id, claim), LEASE_SECONDS):
                answer = run(standing.attempt)
            if (status := answer.status_code) < 400:
                outcome.answer = _sealed(action, answer)
            return answer
        except Problem as problem:
            status = problem.status
            raise
        finally:
            came_to_nothing = 400 <= status < 500 or not (outcome.answer or writes)
            # An earlier try may have come to something.
            outcome.forget = came_to_nothing and standing.attempt == claim.holder
            # The answer is still worth giving. The claim then runs out, and leaves none.
            with suppress(Problem, *STORE_ERRORS):
                memory.settle(action.id, outcome)


def _wait_for_turn(memory: Memory, action: Action, claim: Claim) -> Standing:
    deadline = call.deadline.get()
    give_up_at = deadline / 1000 if deadline else time.time() + _LONGEST_WAIT_SECONDS
    pause, longest = _POLL_SECONDS
    while (standing := memory.claim(action.id, claim)).state == "running":
        if time.time() + pause > give_up_at:
            raise StillRunning("repeat.still-running").adding(retry_after=1)
        time.sleep(pause)
        pause = min(pause * 1.5, longest)
    return standing


def _first_answer(action: Action, standing: Standing) -> Response:
    if standing.state == "other":
        raise KeyReused("repeat.key-reused")
    answer = action.unseal(standing.answer)
    if answer is None:
        raise OutcomeUnknown("repeat.outcome-unknown")
    answer.headers[REPLAYED_HEADER] = "true"
    return answer


def _sealed(action: Action, answer: Response) -> str:
    """Nothing, if it is too large. One that is far too large is not worth packing to find out."""
    if answer.is_streamed or len(answer.get_data()) > 16 * MAX_KEPT_ANSWER_BYTES:
        return ""
    sealed = action.seal(answer)
    return sealed if len(sealed) <= MAX_KEPT_ANSWER_BYTES else ""
