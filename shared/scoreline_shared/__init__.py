"""The Lua module that both stores load, and the Python that two or more packages need."""

__version__ = "0.2.0"
