"""What stands in a pane. Each function returns a check of (item, page)."""

from fractions import Fraction

from collinearity_lab.scene import items
from collinearity_lab.scene.tables import Table
from tests.oracles.checks.texts import check_text
from tests.oracles.checks.values import check_value
from tests.support.shown import opened_by


def check_kind(item, kind):
    assert isinstance(item, kind), f"shows {type(item).__name__}, expected {kind.__name__}"


def paragraph(*quoted, style="plain", aside=()):
    def check(item, page):
        check_kind(item, items.Paragraph)
        assert item.style == style, f"{item.text!r} has the style {item.style}, expected {style}"
        check_text(item.text, quoted)
        check_text(item.aside, aside)

    return check


def bullets(lines):
    def check(item, page):
        check_kind(item, items.Bullets)
        assert len(item.lines) == len(lines), f"shows {item.lines}, but the oracle has {len(lines)} lines"
        for text, quoted in zip(item.lines, lines, strict=True):
            check_text(text, quoted)

    return check


def cards(*keys):
    def check(item, page):
        check_kind(item, items.Cards)
        _check_readouts(item.readouts, keys, page)

    return check


def inline_readout(key):
    def check(item, page):
        check_kind(item, items.InlineReadout)
        _check_readouts([item.readout], [key], page)

    return check


def _check_readouts(readouts, keys, page):
    """They must be the page's own, which have oracles."""
    assert [readout.key for readout in readouts] == list(keys), f"holds {[readout.key for readout in readouts]}"
    for readout in readouts:
        check_value(readout.value, page.readouts[readout.key])
        assert readout.beside == page.beside[readout.key]


def table_of(name, note=(), labels=None, links=(), marked_row=None, left_out=()):
    """Its cells have their oracle in `Expected.tables`. Each link is a view and its settings."""

    def check(item, page):
        check_kind(item, Table)
        assert item.name == name, f"shows the table {item.name}, expected {name}"
        assert repr(item.rows()) == repr(page.tables[name]), "differs from its download"  # as text, for NaN ≠ NaN
        check_text(item.note, note)
        assert labels is None or [column.label for column in item.columns] == labels
        assert [opened_by(target) for target in item.links] == [(view, {"refit": 0} | each) for view, each in links]
        assert item.marked_row == marked_row
        assert {(row, column.key) for column in item.columns for row in column.left_out} == set(left_out)

    return check


def link(quoted, view, settings):
    def check(item, page):
        check_kind(item, items.Link)
        check_text(item.label, quoted)
        assert opened_by(item.target) == (view, {"refit": 0} | settings), (
            f"{item.target} does not open {view} at {settings}"
        )

    return check


def bars(rows):
    """Each row has what the label quotes, the bar's length, and what its text quotes."""

    def check(item, page):
        check_kind(item, items.Bars)
        assert len(item.bars) == len(rows), f"shows {len(item.bars)} bars, expected {len(rows)}"
        for bar, (label, length, text) in zip(item.bars, rows, strict=True):
            check_text(bar.label, label)
            check_value(bar.share, length)
            check_text(bar.text, text)

    return check


def picker(setting, options, chosen):
    def check(item, page):
        check_kind(item, items.Picker)
        assert (item.setting, list(item.options), item.chosen) == (setting, options, chosen), f"shows {item}"

    return check


def ticks(setting, options, ticked):
    def check(item, page):
        check_kind(item, items.Ticks)
        assert (item.setting, list(item.options), list(item.ticked)) == (setting, options, ticked), f"shows {item}"

    return check


def offers(*expected):
    def check(item, page):
        check_kind(item, items.Offers)
        assert [(offer.label, offer.setting, offer.value) for offer in item.offers] == list(expected)

    return check


def upload(file):
    def check(item, page):
        check_kind(item, items.Upload)
        check_text(item.help, [*([file.name] if file else []), item.limit / 10**6])

    return check


def check_marked(number, value, exact):
    """It prints `value`, and a digit is marked wrong when the error is over half of what a 1 there is worth."""
    text = (number.right + number.wrong).replace("−", "-")
    last_place = Fraction(1, 10 ** len(text.partition(".")[2]))
    assert abs(Fraction(text) - value) <= last_place / 2, f"prints {text}, expected {float(value)}"
    error = abs(value - round(exact / last_place) * last_place)  # from the exact value as it is printed
    places = [last_place * 10**power for power in range(_count_digits(text))]
    wrong = sum(error > place / 2 for place in places)
    assert _count_digits(number.wrong) == wrong, f"marks {number.wrong!r} of {text}, expected {wrong} digits"


def _count_digits(text):
    return sum(map(str.isdigit, text))
