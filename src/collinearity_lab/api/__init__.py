"""The lab from Python. The package itself exports these names."""
