"""The built-in datasets, with the model that each opens on."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from collinearity_lab.files import File


@dataclass(frozen=True)
class Dataset:
    filename: str
    label: str
    credit: str
    response: str
    predictors: tuple[str, ...] | None = None

    @cached_property
    def file(self) -> File:
        return File(self.label, (Path(__file__).parent / "builtin" / self.filename).read_bytes())


DATASETS = {
    "longley": Dataset(
        "longley.csv",
        "Longley's data",
        "J. W. Longley (1967), Journal of the American Statistical Association 62. Public domain; from statsmodels.",
        "employed",
    ),
    "macro": Dataset(
        "macro.csv",
        "US macro series",
        "Quarterly, 1959–2009, compiled by Skipper Seabold for statsmodels from Federal Reserve Bank of St. Louis "
        "and Bureau of Labor Statistics data. Public domain.",
        "realcons",
        ("realgdp", "realdpi", "cpi", "pop", "tbilrate", "infl", "realint"),
    ),
    "penguins": Dataset(
        "penguins.csv",
        "Palmer penguins",
        "Gorman, Williams and Fraser (2014), Palmer Station LTER; packaged by Horst, Hill and Gorman. CC0.",
        "body_mass_g",
    ),
}
