"""Claims that hold in any text, unless the text has its own for the same figure."""

from tests.claims.figures import Exact
from tests.claims.lab import nines, setting, vif

# The usual reasons why a figure is not computed.
BASELINE = "the uncorrelated case, with which the lab's is compared"
BUTTON = "a button's name"
COUNTED = "counts things that the text itself names"
DISTRACTOR = "a wrong answer"
EXAMPLE = "a made-up example"
FORMULA = "a constant in a formula or a definition"
LIMIT = "the end of ρ's range"
RULE_OF_THUMB = "a rule of thumb"
ZERO = "zero as a direction or a landmark"

CLAIMS = {
    "ρ = {}": setting("rho"),
    "ρ is {}": setting("rho"),
    "{} nines": nines,
    "σ = {}": setting("sigma"),
    "n = {}": setting("n"),
    "{} rows": setting("n"),
    "{} refits": setting("refits"),
    "seed {}": setting("seed"),
    "β₂ = {}": setting("true_beta2"),
    "float{}": lambda lab: Exact(int(lab.setting("dtype").removeprefix("float"))),
    "VIF is {}": vif,
    "VIF is only {}": vif,
    "VIF of {}": vif,
    "VIF {}": vif,
    "about twice its Monte Carlo error": RULE_OF_THUMB,
    "0.1 + 0.2 is 0.3": EXAMPLE,
    "toward 0": ZERO,
    "far from 0": ZERO,
    "not 0": ZERO,
}
