"""Least squares in rational arithmetic: the yardstick for every floating-point solver."""
