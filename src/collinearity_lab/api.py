"""The lab from Python."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from collinearity_lab.core.sampling import Simulation
from collinearity_lab.errors import InputError, quote
from collinearity_lab.progress import unwatched
from collinearity_lab.tables.source import DataFile, from_frame
from collinearity_lab.views.data.diagnosis import Diagnosis
from collinearity_lab.views.data.model import DataSettings
from collinearity_lab.views.sampling.model import SamplingSettings

if TYPE_CHECKING:
    import pandas


def simulate(**settings: Any) -> Simulation:
    """Draws and refits seeded datasets, as the home page does.

    Takes rho, sigma, n, refits, solver, seed, true_beta1 and true_beta2, with the page's defaults and bounds.
    Raises InputError, a ValueError, for a bad one.
    """
    valid = SamplingSettings.read(settings)
    return valid.simulate(valid.solver, unwatched)


def diagnose(
    data: "str | PathLike[str] | pandas.DataFrame",
    response: str,
    predictors: Sequence[str] | None = None,
    **options: Any,
) -> Diagnosis:
    """Fits `response` on `predictors`, or on every other usable column, and diagnoses collinearity.

    `data` is the path of a CSV, TSV or xlsx file, or a DataFrame. The options are degree, intercept and
    categorical, and for a file separator, decimal and sheet. Raises InputError, a ValueError, for bad input.
    """
    if predictors is not None and not isinstance(predictors, str):
        predictors = list(map(str, predictors))
    settings = DataSettings.read({"dataset": "upload", "response": str(response), "predictors": predictors} | options)
    if isinstance(data, str | PathLike):
        return settings.diagnose(settings.read_table(DataFile.open(Path(data))))
    if not hasattr(data, "iloc") or data.ndim != 2:
        raise InputError(f"data = {quote(type(data).__name__)}: must be a path or a pandas DataFrame")
    return settings.diagnose(from_frame(data))
