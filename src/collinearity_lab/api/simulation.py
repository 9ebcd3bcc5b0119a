from typing import Any

from collinearity_lab.core.sampling import Simulation
from collinearity_lab.progress import unwatched
from collinearity_lab.settings.shared import SolvedExperiment


def simulate(**settings: Any) -> Simulation:
    """Draws and refits seeded datasets, as the home page does.

    Takes rho, sigma, n, refits, solver, seed, true_beta1 and true_beta2, with the page's defaults and bounds.
    Raises InputError, a ValueError, for a bad one.
    """
    experiment = SolvedExperiment(**settings)
    return experiment.simulate(experiment.solver, unwatched)
