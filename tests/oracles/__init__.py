"""Every figure that a view shows, worked out again without the lab's code.

Each view has a module of its own name, with `CASES` and `expected(settings)`. `test_views.py` compares the two sides,
and fails if either has a readout, column, layer or pane item that the other lacks.
To cover something new, add one entry:

    a readout      readouts={"rank": 3}
    small print    beside={"rank": [rows]}
    a column       tables={"rows": {"x": x}}
    under a cell   small_print={("rows", "x"): [[error] for error in errors]}
    a layer        Chart({"rows": points(x, y)}, alt=[slope])
    a label        Chart(layers, labels={"x axis": name}), if it depends on the result
    a pane's item  panes={"test": [paragraph("degrees of freedom", 36), cards("t")]}

`maths/` draws and fits the data, and `checks/` compares values, texts, layers and items.
"""
