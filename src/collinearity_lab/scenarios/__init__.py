"""Scenario and lesson files: the format, its reader, and the built-in ones."""
