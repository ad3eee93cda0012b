from tests.predictions.conftest import pool, redis, season, store

__all__ = ["pool", "redis", "season", "store"]
