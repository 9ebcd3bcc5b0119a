"""Ways to compare what is shown with what is expected."""
