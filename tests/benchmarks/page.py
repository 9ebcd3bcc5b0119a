"""From a key press to the painted page, in Chromium."""

import statistics
import time
from functools import partial

from playwright.sync_api import sync_playwright

from tests.benchmarks.measure import EXPERT, heading, line, ratio, verdict
from tests.support import chromium, servers

# The same clock for the lab and the baseline: it stops after the last frame in which a canvas was drawn on.
STOPWATCH = """
const watch = window.watch = {pressed: 0, painted: 0, frames: 0, pending: false}
const afterFrame = new MessageChannel()
afterFrame.port1.onmessage = () =>
  Object.assign(watch, {painted: performance.now(), frames: watch.frames + 1, pending: false})
const mark = () => { if (!watch.pending) { watch.pending = true; afterFrame.port2.postMessage(0) } }
for (const name of ["fill", "stroke"]) {
  const draw = CanvasRenderingContext2D.prototype[name]
  CanvasRenderingContext2D.prototype[name] = function (...given) { mark(); return draw.apply(this, given) }
}
document.addEventListener("lab:shown", () => requestAnimationFrame(mark))
for (const kind of ["keydown", "pointerup"]) addEventListener(kind, event => (watch.pressed = event.timeStamp), true)
"""
SETTLED = """quiet => watch.painted > watch.pressed && performance.now() - watch.painted > quiet
  && (document.documentElement.dataset.state ?? "ready") === "ready" """

LEAD_SLIDERS = {"exact": "t", "indicator": "point_y", "data": "degree"}
TEN_TIMES = "n=400&refits=600"
LIMITS = "n=10000&refits=10000"


def settle(page, quiet_ms=80):
    page.wait_for_function(SETTLED, arg=quiet_ms, polling=40, timeout=180_000)
    return page.evaluate("watch.painted - watch.pressed")


def new_page(browser, slowdown=1, has_slow_network=False):
    page = browser.new_page(viewport=chromium.PHONE if has_slow_network else chromium.LAPTOP)
    page.add_init_script(STOPWATCH)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    if has_slow_network:
        network = {"offline": False, "latency": 40, "downloadThroughput": 10e6 / 8, "uploadThroughput": 5e6 / 8}
        devtools.send("Network.emulateNetworkConditions", network)
    return page


def open_page(browser, url, slowdown=1):
    page = new_page(browser, slowdown)
    page.goto(url)
    settle(page, 700)
    return page


def press(page, selector, keys, repeats=12, quiet_ms=80):
    page.locator(selector).first.focus()
    settle(page, 0)
    times = []
    for repeat in range(repeats):
        page.keyboard.press(keys[repeat % len(keys)])
        times.append(settle(page, quiet_ms))
    return statistics.median(times)


def slide(page, selector, repeats=12, quiet_ms=80):
    """Down and back up, so that most values are new ones."""
    keys = ["ArrowLeft"] * (repeats // 2) + ["ArrowRight"] * (repeats - repeats // 2)
    return press(page, selector, keys, repeats, quiet_ms)


def drag(page, seconds=3):
    """Updates a second, and the time from letting go to the last paint."""
    box = page.locator("#rho").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, middle := box["y"] + box["height"] / 2)
    page.mouse.down()
    page.evaluate(
        "watch.changes = 0; document.addEventListener('lab:shown', e => watch.changes += 'readouts' in e.detail.slots)"
    )
    frames, start, step = page.evaluate("watch.frames"), time.monotonic(), 0
    while (elapsed := time.monotonic() - start) < seconds:
        step += 1
        page.mouse.move(box["x"] + box["width"] * (0.5 + abs(step % 40 - 20) / 70), middle)
        time.sleep(0.004)
    updates = min(page.evaluate("watch.frames") - frames, page.evaluate("watch.changes"))
    page.mouse.move(box["x"] + box["width"] * 0.4, middle)
    page.mouse.up()
    page.wait_for_selector("html[data-state=ready]", timeout=180_000)
    page.wait_for_timeout(200)
    return updates / elapsed, max(page.evaluate("watch.painted - watch.pressed"), 0)


def frames_a_second(page, keep_going, seconds=3):
    """Frames that were painted with new planes in them."""
    page.evaluate(
        "watch.planes = 0; document.addEventListener('lab:shown', e => watch.planes += 'fence.fit' in e.detail.layers)"
    )
    frames, start = page.evaluate("watch.frames"), time.monotonic()
    while (elapsed := time.monotonic() - start) < seconds:
        keep_going(elapsed)
    return min(page.evaluate("watch.frames") - frames, page.evaluate("watch.planes")) / elapsed


def turning(page):
    box = page.locator("[data-chart=fence]").bounding_box()
    page.mouse.move(box["x"] + 10, box["y"] + 10)
    page.mouse.down()
    rate = frames_a_second(page, lambda elapsed: page.mouse.move(box["x"] + 10 + 250 * elapsed, box["y"] + 10))
    page.mouse.up()
    return rate


def playing(page):
    page.click("#play")
    return frames_a_second(page, lambda elapsed: page.wait_for_timeout(100))


def plane(browser, url):
    heading("The plane, in frames a second")
    for label, query in (
        ("defaults", ""),
        ("200 drawn", "drawn=200"),
        ("n = 3,100, 770 drawn", "n=3100&refits=770&drawn=770"),
    ):
        for motion in (turning, playing):
            page = open_page(browser, f"{url}?view=plane&{query}")
            rate = motion(page)
            line(f"{motion.__name__}: {label}", f"{rate:9.1f}  {verdict(rate >= 30, '30')}")
            page.close()


def click(page, selectors):
    times = []
    for selector in selectors:
        page.click(selector)
        times.append(settle(page, 250))
    return statistics.median(times)


def cold_load(browser, url, **device):
    """Until the plots are painted."""
    page = new_page(browser, **device)
    page.goto(url)
    painted = settle(page, 1000)
    page.close()
    return painted


def change_of_rho(browser, url, slowdown):
    page = open_page(browser, url, slowdown)
    took = slide(page, "#rho, .noUi-handle", 20, quiet_ms=200)
    page.close()
    return took


def in_turns(measure, ours, theirs, rounds=4):
    """So that a busy moment of the machine falls on both."""
    return map(statistics.median, zip(*((measure(ours), measure(theirs)) for _ in range(rounds)), strict=True))


def against_the_expert(browser, url):
    with servers.bokeh_serve(EXPERT) as expert, servers.panel_serve(servers.ROOT / "apps/lab.py") as plain:
        heading("Change of ρ to painted page, against the expert's page")
        for label, ours, slowdown, target in (
            ("CPU slowed 4×", url, 4, 1.3),
            ("at full speed", url, 1, 1),
            ("slowed 4×, under `panel serve`", plain.url, 4, 1),
        ):
            ratio(label, *in_turns(partial(change_of_rho, browser, slowdown=slowdown), ours, expert.url), target)
        heading("Cold load to painted plots, against the expert's page")
        for label, device in (
            ("CPU slowed 4×", {"slowdown": 4}),
            ("at full speed", {}),
            ("a phone: slowed 4×, at 10 Mbit/s", {"slowdown": 4, "has_slow_network": True}),
        ):
            ratio(label, *in_turns(partial(cold_load, browser, **device), url, expert.url), 1)


def run():
    with sync_playwright() as playwright, servers.lab() as lab:
        browser = chromium.launch(playwright)
        against_the_expert(browser, lab.url)
        home = change_of_rho(browser, lab.url, 1)
        plane(browser, lab.url)

        heading("Each view's sliders at the defaults, as a multiple of the home page's time")
        for view in ("plane", "sweep", "spectrum", "remedies", "precision", "exact", "indicator", "data"):
            page, limit = open_page(browser, f"{lab.url}?view={view}"), 4 if view == "sweep" else 2
            for name in (LEAD_SLIDERS.get(view, "rho"), "sigma", "n", "refits", "penalty"):
                if page.locator(f"#{name}").count():
                    took = (
                        press(page, "#degree", ["ArrowRight", "ArrowLeft"])
                        if view == "data"
                        else slide(page, f"#{name}")
                    )
                    goal = "" if view == "data" else verdict(took <= limit * home, f"≤ {limit}×")
                    line(f"{view}: {name}", f"{took:9.1f} ms: {took / home:4.1f}×  {goal}")
            page.close()

        heading("Each view's σ slider, in ms: at ten times the size, and at the limits")
        for view in ("sampling", "sweep", "spectrum", "remedies", "precision"):
            times = []
            for query, repeats in ((TEN_TIMES, 6), (LIMITS, 1)):
                page = open_page(browser, f"{lab.url}?view={view}&{query}")
                times.append(slide(page, "#sigma", repeats))
                page.close()
            line(view, "".join(f"{took:9.0f}" for took in times))

        heading("The home page's other controls")
        page = open_page(browser, lab.url)
        for name in ("sigma", "n", "refits"):
            line(name, f"{slide(page, f'#{name}'):9.1f} ms")
        line("solver", f"{press(page, '[name=solver]', ['ArrowRight']):9.1f} ms")
        line("new seed", f"{click(page, ['[data-do=new_seed]'] * 5):9.1f} ms")
        line("scenario", f"{click(page, [f'#preset-{number}' for number in range(1, 10)]):9.1f} ms")
        views = ("spectrum", "remedies", "precision", "exact", "indicator", "data", "sweep", "sampling")
        line("change of view", f"{click(page, [f'#view-{view}' for view in views]):9.1f} ms")
        page.close()

        heading("Dragging ρ for 3 s")
        for label, query in (
            ("defaults", ""),
            ("ten times the size", TEN_TIMES),
            ("n = 3,100, 770 refits", "n=3100&refits=770"),
            ("the limits", LIMITS),
        ):
            page = open_page(browser, f"{lab.url}?{query}")
            one = slide(page, "#rho", 2)
            rate, after = drag(page)
            goal = "" if query else verdict(rate >= 15, "15")
            line(
                label,
                f"{rate:5.1f} updates/s; done {after:5.0f} ms after release; one change takes {one:5.0f} ms  {goal}",
            )
            page.close()
