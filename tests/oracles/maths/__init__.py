"""The mathematics that several oracles need. None of it comes from the lab."""
