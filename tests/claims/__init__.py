"""Every figure in a scenario, lesson or question is read out of its text, and held against the lab.

A claim is a short phrase and a function of the lab, set up as the text sets it up:

    "has an SD of {}": lambda lab: lab.theory("sd_sum")

In a phrase, {} is a figure with its hedge, such as "0.14", "about 2" or "one in six". Several gaps take a tuple.
{rho} is a figure that changes that setting before the function runs, and … skips any words of the same paragraph.
An answer reads "✓ its text → its feedback", with ✗ for a wrong one.

Figures that the lab does not compute are written out, with a reason in place of the function:

    "steps 4 and 8": "step numbers"

Claims go under the text's name in one of the in_*.py files. Those of anywhere.py, such as "ρ = {}", need no entry.
What a text says without a figure is tested in test_verdicts.py.
"""
