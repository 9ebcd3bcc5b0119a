from collinearity_lab.settings.shared import SolvedExperiment


class SamplingSettings(SolvedExperiment):
    """The shared settings, and no others."""
