"""Where a table can be read two ways, the page asks, and one click answers."""

from playwright.sync_api import expect

from tests.support import chromium
from tests.tables.test_rules import CSV, DATA


def test_one_click_settles_a_code_and_the_preview_marks_what_is_left_out(open_tab):
    tab = open_tab("view=data")
    tab.upload(f"Our survey\n{CSV}-999,17,84\n".encode())
    expect(tab.locator(".sentence")).to_contain_text("row 17, column 'a': -999 may be a code")
    tab.press("-999 is a real value")
    expect(tab.readout("rows_used")).to_have_text("15")
    tab.back()
    tab.press("-999 means missing")
    tab.reload()
    expect(tab.readout("rows_used")).to_have_text("14")
    expect(tab.locator("[data-table=preview] del")).to_have_text(["Our survey", "-999"])
    tab.click("#folded-controls summary")
    expect(tab.locator("#missing")).to_have_value("-999")
    tab.type_in("last_row", 12)
    expect(tab.readout("rows_used")).to_have_text("10")


def test_tick_none_and_all_and_long_names_on_a_phone(open_tab):
    tab = open_tab("view=data", chromium.PHONE)
    tab.upload(DATA.rename(columns={"a": "a_very_long_name_" * 6}).to_csv(index=False).encode())
    expect(tab.readout("rank")).to_have_text("3")
    tab.open_settings()
    tab.press("Tick none")
    expect(tab.locator(".sentence")).to_contain_text("choose at least one")
    tab.press("Tick all")
    expect(tab.readout("rank")).to_have_text("3")
    width = chromium.PHONE["width"]
    assert tab.evaluate("document.documentElement.scrollWidth") == width
    for table in ("coefficients", "vif"):
        first_figure = tab.locator(f"[data-table={table}] tbody td").first.bounding_box()
        assert first_figure["x"] + first_figure["width"] < width
