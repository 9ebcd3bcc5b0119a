"""The look and its parts: theme, charts, HTML pieces. Knows no view."""
