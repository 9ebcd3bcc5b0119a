"""A change by hand brings back what belonged to an earlier value."""

import pytest

from collinearity_lab import InputError
from collinearity_lab.settings.changes import by_hand
from collinearity_lab.views.data.settings import DataSettings
from collinearity_lab.views.exact.settings import ExactSettings
from collinearity_lab.views.sampling.settings import SamplingSettings

CHOSEN = DataSettings(response="gnp", predictors=["year", "a, b"], degree=2, seed=7)


def after(settings, *changes):
    set_aside = {}
    for change in changes:
        settings, set_aside = by_hand(settings, change, set_aside)
    return settings


def test_another_dataset_starts_afresh_and_the_first_comes_back_as_it_was():
    assert after(CHOSEN, {"dataset": "macro"}) == DataSettings(dataset="macro", seed=7)
    assert after(CHOSEN, {"dataset": "macro"}, {"degree": 3}, {"dataset": "longley"}) == CHOSEN


def test_each_dataset_keeps_its_own_choices_even_of_no_predictors():
    there_and_back = [{"dataset": "macro"}, {"predictors": []}, {"dataset": "longley"}, {"dataset": "macro"}]
    assert after(CHOSEN, *there_and_back).predictors == ()


def test_a_choice_that_was_undone_does_not_come_back():
    there_and_back = [{"dataset": "macro"}, {"dataset": "longley"}]
    assert after(CHOSEN, *there_and_back, {"degree": 1}, *there_and_back).degree == 1


def test_what_is_given_with_the_change_wins():
    assert after(CHOSEN, {"dataset": "macro"}, {"dataset": "longley", "degree": 4}) == CHOSEN.replace(degree=4)


def test_a_new_response_leaves_the_predictors_as_they_were():
    assert after(CHOSEN, {"response": "employed"}).predictors == CHOSEN.predictors


def test_a_setting_belongs_only_to_its_owners():
    typed = ExactSettings(weights="0 1 1", point="1 1")
    assert after(typed, {"intercept": False}) == ExactSettings(intercept=False, point="1 1")
    assert after(typed, {"intercept": False}, {"design": "sum"}, {"intercept": True}, {"design": "duplicate"}) == typed


def test_a_plain_change_sets_nothing_aside_and_a_bad_one_is_refused():
    assert by_hand(SamplingSettings(n=9), {"rho": "0,5"}, {}) == (SamplingSettings(n=9, rho=0.5), {})
    with pytest.raises(InputError, match=r"^dataset = "):
        by_hand(CHOSEN, {"dataset": "iris"}, {})
