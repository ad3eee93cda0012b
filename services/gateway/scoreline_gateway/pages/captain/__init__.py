"""A captain's page, opened by the link alone."""
