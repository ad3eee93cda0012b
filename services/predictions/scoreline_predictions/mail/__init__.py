"""E-mail: players' addresses, forgotten passwords, and the outbox's SMTP channel."""
