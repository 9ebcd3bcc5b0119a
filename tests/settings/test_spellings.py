"""What users type, and what links hold."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from collinearity_lab import InputError
from collinearity_lab.settings.kinds import Count, Number
from collinearity_lab.views import all_views
from collinearity_lab.views.data.settings import DataSettings
from collinearity_lab.views.sampling.settings import SamplingSettings

CONTROLS = {name: control for view in all_views().values() for name, control in view.settings.controls().items()}
NUMBERS = [name for name, control in CONTROLS.items() if isinstance(control, Number)]

# Release 0.1 read each of these as this value.
RELEASED = {
    "rho": {
        0.5: ["0,5", ".5", ",5", " 0.5 ", "+0.5", "5e-1", "5E−1", "00.50", "0. 5", "\t0.5\n", "０.５", "5e-0001"],
        -0.5: ["−0.5", "-,5", "- 0.5"],
        1: ["+1", "1.", "1,", "1,000", "1.000"],
        1 - 1e-12: ["1-1e-12", "1 − 1E−12", "0.999999999999"],
        -1 + 1.5e-9: ["-1+1.5e-9", "−1+1,5e-09"],
    },
    "n": {
        1000: ["1,000", "1 000", "1_000", "1e3", "+1000", "1000.0", "1000,0", "01000", " 1,000 ", "01,000"],
        5: ["5.000"],
    },
    "seed": {1_000_000: ["1,000,000"], 0: ["-0", "000"], 2**32 - 1: ["4294967295"]},
}


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [(name, text, value) for name, values in RELEASED.items() for value, texts in values.items() for text in texts],
)
def test_a_released_spelling_keeps_its_value(name, text, value):
    assert getattr(SamplingSettings(**{name: text}), name) == value


@pytest.mark.parametrize("text", ["", "-", "1,2,3", "1..0", "1/2", "50%", "0x1", "1e", "_1", "1-1", "²", "1e999"])
def test_what_is_no_number_is_refused(text):
    with pytest.raises(InputError, match="must be a number from −1 to 1"):
        SamplingSettings(rho=text)


@pytest.mark.parametrize("name", NUMBERS)
def test_every_stop_of_a_slider_is_read_back(name):
    control = CONTROLS[name]
    assert [control.read(control.write(stop)) for stop in control.stops] == list(control.stops)


@pytest.mark.parametrize("name", NUMBERS)
@given(data=st.data())
def test_any_number_is_read_back_exactly(name, data):
    control = CONTROLS[name]
    numbers = st.integers if isinstance(control, Count) else st.floats
    value = data.draw(numbers(*control.bounds))
    assert control.read(control.write(value)) == control.read(repr(value)) == value


@given(st.sampled_from([1, -1]), st.integers(1, 9), st.integers(1, 17))
def test_a_correlation_next_to_1_is_read_back_exactly(sign, digit, nines):
    settings = SamplingSettings(rho=sign * (1 - float(f"{digit}e-{nines}")))
    assert SamplingSettings(**settings.written()) == settings


@pytest.mark.parametrize("names", [(), ("a",), ("a,b", 'the "c"', "größe (cm)")])
def test_names_of_columns_are_read_back(names):
    assert DataSettings(**DataSettings(predictors=names).written()).predictors == names
