"""The three-way merge of a row with its fixture, against what the last import said of it.

Each part is settled alone. What only the file has changed is taken, what only a person has
changed stays, and what both have changed is a conflict. A source that knows less erases nothing,
and one that only repeats itself does not undo what another source has said since.
"""
