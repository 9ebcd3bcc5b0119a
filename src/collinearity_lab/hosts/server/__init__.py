"""Serving the lab to one person or to a room."""
