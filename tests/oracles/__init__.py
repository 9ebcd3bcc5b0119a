"""Every figure that a view shows, worked out again without the lab's code.

Each view has a module of its own name, with `CASES` and `expected(settings)`. `test_views.py` compares the two sides,
and fails if either has a readout, column or layer that the other lacks. To cover something new, add one entry:

    a readout      readouts={"rank": 3}
    small print    beside={"rank": [rows]}
    a column       tables={"rows": {"x": x}}
    a layer        Chart({"rows": points(x, y)}, alt=[slope])

`maths/` draws and fits the data, and `checks/` compares values, texts and layers.
"""
