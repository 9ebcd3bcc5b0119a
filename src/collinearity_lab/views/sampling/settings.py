from collinearity_lab.settings.shared import OneRefit


class SamplingSettings(OneRefit):
    """The shared settings, and no others."""
