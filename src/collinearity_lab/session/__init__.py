"""One student's work, the actions on it, and what their browser should show. It knows no server and no thread."""
