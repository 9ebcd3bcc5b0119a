"""The ways to reach the lab: served, in a notebook, on the command line and on paper. Each is thin."""
