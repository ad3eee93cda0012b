import os

from tests.table.conftest import new_cup, new_league

__all__ = ["new_cup", "new_league"]

# As in the service. More threads only fight over a busy machine.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
