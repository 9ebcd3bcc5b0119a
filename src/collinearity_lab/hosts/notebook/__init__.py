"""The lab as a Panel component, for notebooks and for users' own apps."""
