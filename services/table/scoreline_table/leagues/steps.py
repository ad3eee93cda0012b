"""Write several seasons. They may lie on different servers, so each is a step of its own."""

from collections.abc import Iterator
from contextlib import contextmanager

from scoreline_shared.messages import Message
from scoreline_shared.problems import Problem
from scoreline_shared.storage.store import STORE_ERRORS, Store
from scoreline_shared.web.errors import as_problem
from scoreline_table.keys import SEASONS
from scoreline_table.records.leagues import short_name
from scoreline_table.records.season import Season


@contextmanager
def one_by_one(store: Store) -> Iterator[list[Season]]:
    """Add each season to the list once it is written, so that a failure can say how far it got."""
    saved: list[Season] = []
    with store.in_steps(near=SEASONS):
        try:
            yield saved
        except (Problem, *STORE_ERRORS) as error:
            problem = as_problem(error).copy()
            cause, names = problem.message, [short_name(each) for each in saved]
            problem.message = (
                Message("league.part-done", cause=cause, divisions=names, count=len(names))
                if saved
                else Message("league.maybe-done", cause=cause)
            )
            raise problem from None
