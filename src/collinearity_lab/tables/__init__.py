"""A user's file to a table, and chosen columns to a design matrix."""

MAX_BYTES = 10_000_000
MAX_ROWS = 100_000
MAX_MODEL_COLUMNS = 100
MAX_COLUMNS = 1000
MAX_CELLS = 11_000_000  # more than a text file within MAX_BYTES can hold
