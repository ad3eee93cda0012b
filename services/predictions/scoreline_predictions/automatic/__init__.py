"""The AI that picks by itself, from the goals that the table service expects."""
