"""The shell around the views: one browser's state, its link, and what is sent to it."""
