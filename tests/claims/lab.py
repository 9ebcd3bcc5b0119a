"""The lab at one choice of settings, in the words that the claims use."""

import json
import math
import re
from dataclasses import dataclass
from functools import cache
from statistics import median

import pytest

from tests.claims.figures import Exact, Rough
from tests.support.shown import shown


@cache
def run(view, settings_as_json):
    return shown(view, **json.loads(settings_as_json))


@dataclass
class Lab:
    """Its readouts are attributes, as in `lab.vif`. Nothing is computed until one is asked for."""

    view: str
    settings: dict
    pinned: "Lab | None" = None

    @property
    def page(self):
        return run(self.view, json.dumps(self.settings, sort_keys=True))

    def __getattr__(self, key):
        if key.startswith("_"):
            raise AttributeError(key)
        return self.page.readouts[key]

    def but(self, view=None, **changes):
        return Lab(view or self.view, self.settings | changes)

    def setting(self, name):
        return self.page.settings[name]

    def table(self, name):
        return self.page.tables[name]

    def column(self, table, key):
        return [row[key] for row in self.table(table)]

    def row(self, table, **wanted):
        (row,) = (row for row in self.table(table) if wanted.items() <= row.items())
        return row

    def method(self, name):
        return self.row("remedies", method=name)

    def theory(self, key):
        """Texts quote the closed form printed under a readout. The readout itself must bear it out."""
        value = float(re.search(r"theory (\S+)", self.page.beside[key])[1].replace("−", "-"))
        assert self.page.readouts[key] == pytest.approx(value, rel=0.12), f"{key} is far from its theory"
        return value


def setting(name):
    return lambda lab: Exact(lab.setting(name))


def readout(key):
    return lambda lab: getattr(lab, key)


def exactly(key):
    return lambda lab: Exact(getattr(lab, key))


def theory(key):
    return lambda lab: lab.theory(key)


def digits(lab, solver):
    """Rounding errors differ between machines, so only their typical order of magnitude is held."""
    return Rough(median(getattr(lab.but(seed=seed), f"digits_{solver}") for seed in range(1, 22)), error=1)


def vif(lab):
    """The population's VIF, which not every view shows."""
    return Lab("sampling", {"rho": lab.setting("rho")}).vif


def nines(lab):
    return -math.log10(1 - lab.setting("rho"))


def widening(lab):
    """The SD over its value at ρ = 0: √VIF in theory, which the refits must bear out."""
    assert lab.sd_beta1 / lab.but(rho=0).sd_beta1 == pytest.approx(math.sqrt(lab.vif), rel=0.12)
    return math.sqrt(lab.vif)


def rows_worth(lab):
    """The n at which uncorrelated predictors give the same SD. The formula's n − 4 makes it a few rows more."""
    return Rough(4 + (lab.setting("n") - 4) / widening(lab) ** 2, error=4)


def tipping(lab):
    """How far the marked row has moved β̂₁."""
    return abs(lab.beta1 - lab.but(lift=0).beta1)


def wrong_sign(lab):
    """With the usual 200 refits, chance could not tell one in six from one in nine."""
    return lab.but(refits=10_000).wrong_sign


def cost_of_dropping(lab):
    return lab.theory("rmse_drop") / lab.theory("rmse_ols")


def entangled_with(lab, name):
    """The columns that have a large share in the same near-dependency as this one."""
    row = max(lab.table("belsley"), key=lambda row: row[f"share of {name}"])
    return [column for column in lab.column("vif", "name") if row[f"share of {column}"] > 0.5]


def nines_that_leave(count, dtype):
    """How many nines ρ needs before the normal equations keep fewer than `count` digits, or break down."""
    for k in range(1, 17):
        if not Lab("precision", {"rho": 1 - 10.0**-k, "dtype": dtype}).digits_normal >= count:
            return Rough(k, error=1)
    return math.inf
