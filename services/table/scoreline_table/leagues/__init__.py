"""Work on all the divisions of a league at once: a file, the next year, a cup."""
