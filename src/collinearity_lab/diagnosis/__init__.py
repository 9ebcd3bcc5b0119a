"""A regression on a user's table, with its names. The data view, the command and `diagnose()` all report it."""
