"""A short pass in Firefox and in WebKit. All the other tests of the page use Chromium."""

import contextlib
import os
import sys

import pytest

from collinearity_lab import run
from collinearity_lab.views import all_views
from tests.support import chromium, servers
from tests.support.other_browsers import Firefox, WebKit

TABLE = "y,a,b\n2,1,3\n1,2,1\n4,3,6\n3,4,2\n7,5,9\n6,6,4\n"
IN_SENTENCES = {"exact": ("combination", "prediction")}  # these readouts have no card

# Axes and text are grey, so a colour shows that data has been painted.
HAS_COLOUR = """name => {
    const canvas = charts.get(name).plot?.view.canvas_view.primary.canvas
    if (!canvas?.width || !canvas.height) return false
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height)
    for (let at = 0; at < data.length; at += 4) if (data[at + 3] && Math.abs(data[at] - data[at + 2]) > 40) return true
    return false
}"""


@pytest.fixture(scope="module", params=[Firefox, WebKit], ids=["firefox", "webkit"])
def engine(request):
    with contextlib.ExitStack() as stack:
        try:
            engine = stack.enter_context(request.param.launch())
        except chromium.NoBrowser as missing:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(missing))
        engine.resize(chromium.LAPTOP)
        yield engine


def watched_lab():
    script = servers.ROOT / "tests/support/watched_lab.py"
    return servers.Server(sys.executable, "-P", script, "serve", "--port", "{port}", "--no-browser")


@pytest.fixture(scope="module")
def server():
    with watched_lab() as lab:
        yield lab


@pytest.fixture
def tab(engine, server):
    """It fails its test on any script error, and leaves no work behind for the next."""
    logged_before = len(server.log)
    yield engine
    errors = engine.evaluate("sessionStorage.getItem('errors')")
    engine.evaluate("[localStorage.clear(), sessionStorage.clear()]")
    engine.open("about:blank")
    assert errors is None
    assert "Traceback" not in server.log[logged_before:]


def visit(tab, server, query=""):
    tab.open(f"http://127.0.0.1:{server.port}/?{query}")
    tab.settle()


def reload(tab):
    tab.reload()
    tab.settle()


def element(selector):
    return f"document.querySelector({selector!r})"


def spot(tab, selector, across=0.5, down=0.5):
    tab.evaluate(f"{element(selector)}.scrollIntoView({{block: 'nearest', behavior: 'instant'}})")
    box = tab.evaluate(f"{element(selector)}.getBoundingClientRect()")
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def drag(tab, selector, start, end, down=0.5):
    tab.drag(*(spot(tab, selector, start + (end - start) * step / 4, down) for step in range(5)))


def setting(tab, name):
    return float(tab.evaluate(f"{element(f'[data-set={name}]')}.value").replace("−", "-"))


def wait_for_readout(tab, key, text):
    tab.wait_for(f"{element(f'[data-readout={key}]')}?.textContent === {text!r}")
    tab.settle()


def assert_charts_are_drawn(tab):
    names = tab.evaluate("[...charts].filter(([, chart]) => chart.host.offsetParent).map(([name]) => name)")
    assert names
    for name in names:
        spot(tab, f"[data-chart={name}]")
        tab.wait_for(f"({HAS_COLOUR})({name!r})")


def assert_readouts_are_python_s(tab, view, **settings):
    shown = tab.evaluate(
        "[...document.querySelectorAll('[data-readout]')].map(at => [at.dataset.readout, at.textContent])"
    )
    assert shown
    expected = {readout.key: readout.text for readout in run(view, **settings)._scene.readouts}
    assert dict(shown) == {key: text for key, text in expected.items() if key not in IN_SENTENCES.get(view, ())}


def test_a_script_error_is_noticed(tab, server):
    """Or else the other tests could pass for want of looking."""
    visit(tab, server)
    for fault in ("thrown()", "Promise.reject(Error('rejected'))"):
        tab.evaluate(f"document.head.append(Object.assign(document.createElement('script'), {{text: {fault!r}}}))")
    errors = tab.wait_for("sessionStorage.errors?.includes('rejected') && sessionStorage.errors")
    assert "thrown" in errors
    tab.evaluate("sessionStorage.removeItem('errors')")


@pytest.mark.parametrize("view", all_views())
def test_a_view_draws_its_charts_and_shows_python_s_readouts(tab, server, view):
    visit(tab, server, f"view={view}")
    assert tab.evaluate("!isTooOld")
    assert_charts_are_drawn(tab)
    assert_readouts_are_python_s(tab, view)


def test_dragging_the_slider_changes_rho_and_a_reload_keeps_it(tab, server):
    visit(tab, server, "view=sampling&rho=0")
    drag(tab, "#rho", 0.5, 0.2)
    servers.eventually(lambda: setting(tab, "rho") < -0.3)
    tab.settle()
    rho = setting(tab, "rho")
    assert_readouts_are_python_s(tab, "sampling", rho=rho)
    reload(tab)
    assert_readouts_are_python_s(tab, "sampling", rho=rho)
    assert_charts_are_drawn(tab)


def test_dragging_turns_the_plane(tab, server):
    visit(tab, server, "view=plane")
    assert_charts_are_drawn(tab)
    picture = "charts.get('fence').plot.view.canvas_view.primary.canvas.toDataURL()"
    turn, before = setting(tab, "turn"), tab.evaluate(picture)
    drag(tab, "[data-chart=fence]", 0.1, 0.3, down=0.1)
    servers.eventually(lambda: setting(tab, "turn") < turn - 20)
    assert servers.eventually(lambda: tab.evaluate(picture) != before)


def test_an_upload_is_diagnosed_and_outlasts_a_reload(tab, server, tmp_path):
    (path := tmp_path / "mine.csv").write_text(TABLE)
    visit(tab, server, "view=data")
    tab.upload("#upload", path)
    wait_for_readout(tab, "rows_used", "6")
    reload(tab)
    wait_for_readout(tab, "rows_used", "6")
    assert "mine.csv" in tab.evaluate("lab.textContent")


def test_a_page_comes_back_after_a_restart_with_the_change_made_meanwhile(tab):
    with watched_lab() as server:
        visit(tab, server, "view=sampling&rho=0&n=77")
        server.stop()
        tab.wait_for(f"!{element('#offline')}.hidden")
        drag(tab, "#rho", 0.5, 0.8)
        server.start()
        tab.settle()
        assert setting(tab, "rho") > 0.3
        assert_readouts_are_python_s(tab, "sampling", rho=setting(tab, "rho"), n=77)
        assert tab.evaluate(f"{element('#offline')}.hidden")
