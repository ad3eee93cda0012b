"""The goals model, and the odds that it gives. docs/forecasts.md explains the method."""
