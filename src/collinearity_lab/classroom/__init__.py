"""Serving the lab to one person or to a room, and the worksheet that goes with it."""
