"""Numbers and equations as people write and read them."""
