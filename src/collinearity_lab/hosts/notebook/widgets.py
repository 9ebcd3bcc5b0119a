"""Panel's own widgets, bound both ways to a lab's settings."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import panel as pn
from markupsafe import Markup, escape

from collinearity_lab.errors import Fault, InputError
from collinearity_lab.files import File
from collinearity_lab.notation.numbers import plain
from collinearity_lab.scene.buttons import Button, Buttons
from collinearity_lab.scene.items import Offer, Offers, Picker, Ticks, Upload
from collinearity_lab.settings import Settings
from collinearity_lab.settings.kinds import Choice, Control, Lines, Number, Switch

Change = Callable[[Mapping[str, Any]], None]

ECHO_SECONDS = 3
PLAY_MS = 200

_QUIET = {"opacity": "0.75", "font-size": "12px"}
_LARGE_FILES = "Jupyter carries files of up to 7 MB. Give a larger one as <code>upload='path'</code>."
_FULL_WIDTH: dict[str, Any] = {"sizing_mode": "stretch_width", "margin": (2, 10)}


class Bound:
    """The widgets of one setting. A value that is refused stays in its field, with the fault under it."""

    def __init__(self, settings: Settings, name: str, change: Change) -> None:
        self._settings, self._name, self._change = settings, name, change
        self._is_showing = False
        self._shown: list[tuple[float, Any]] = []
        self._fault = pn.pane.HTML(styles={"color": "#a33f00"}, visible=False, **_FULL_WIDTH)
        self.layout = pn.Column(self._fault, sizing_mode="stretch_width", margin=(0, 0, 6, 0))

    def add(self, widget: pn.widgets.Widget) -> Any:
        widget.disabled = self._settings.param[self._name].constant
        if isinstance(widget, pn.widgets.FileInput):  # its name and its content arrive apart
            widget.param.watch(lambda *_: self._take_file(widget), ["value", "filename"], onlychanged=False)
        else:
            widget.param.watch(lambda event: self._take(event.new), "value")
        self.layout.insert(-1, widget)
        return widget

    def show(self, widget: pn.widgets.Widget, **values: Any) -> None:
        """Without taking it for the user's doing."""
        if values["value"] != widget.value:
            self._shown = [*self._shown[-100:], (time.monotonic(), values["value"])]
        self._is_showing = True
        try:
            widget.param.update(**values)
        finally:
            self._is_showing = False

    def follow(self, show: Callable[[Any], None]) -> None:
        def on_change(*events: Any) -> None:
            self._fault.visible = False
            show(getattr(self._settings, self._name))

        on_change()
        self._settings.param.watch(on_change, self._name)

    def _take_file(self, chooser: Any) -> None:
        if chooser.filename:
            self._take(File(chooser.filename, chooser.value or b""))

    def _take(self, value: Any) -> None:
        if self._is_showing or self._is_echo(value):
            return
        self._shown = []
        try:
            self._change({self._name: value})
            self._fault.visible = False
        except InputError as error:
            lines = (escape(self._worded(fault)) for fault in error.faults)
            self._fault.param.update(object=str(Markup("<br>").join(lines)), visible=True)

    def _is_echo(self, value: Any) -> bool:
        """A notebook sends back each value that it is given, late. Two displays would pass old ones round for ever."""
        return any(shown == value and time.monotonic() - when < ECHO_SECONDS for when, shown in self._shown)

    def _worded(self, fault: Fault) -> str:
        return f"Not applied: {fault.rule}." if fault.option == self._name else fault.worded(self._settings.label)


def for_control(settings: Settings, name: str, change: Change) -> pn.Column:
    bound, control = Bound(settings, name, change), settings.controls()[name]
    if isinstance(control, Number) and control.widget == "slider":
        _add_slider(bound, control)
    else:
        widget = bound.add(_field(control))
        is_text = not isinstance(control, Choice | Switch)
        bound.follow(lambda value: bound.show(widget, value=control.write(value) if is_text else value))
    bound.layout.append(pn.pane.HTML(str(escape(control.doc)), styles=_QUIET, **_FULL_WIDTH | {"margin": (0, 10)}))
    return bound.layout


def _field(control: Control[Any]) -> pn.widgets.Widget:
    if isinstance(control, Switch):
        return pn.widgets.Checkbox(label=control.label, **_FULL_WIDTH)
    named = {"label": control.label} | _FULL_WIDTH
    if isinstance(control, Choice):
        return pn.widgets.Select(options=control.get_range(), **named)
    if isinstance(control, Lines):
        return pn.widgets.TextAreaInput(rows=8, **named)
    return pn.widgets.TextInput(**named)


def _add_slider(bound: Bound, control: Number[Any]) -> None:
    """It has the page's stops, and one more for a value that was typed or set between them."""

    def options(value: float) -> dict[str, float]:
        return {plain(stop): control.read(stop) for stop in sorted({*control.stops, value})}

    slider = bound.add(pn.widgets.DiscreteSlider(label=control.label, options=options(control.default), **_FULL_WIDTH))

    def show(value: float) -> None:
        if value not in slider.values:
            bound.show(slider, options=options(value), value=value)
        bound.show(slider, value=value)

    bound.follow(show)


class ForItem:
    """The widget of an item whose options come from the result."""

    def __init__(self, item: Picker | Ticks | Upload, settings: Settings, change: Change) -> None:
        name = "upload" if isinstance(item, Upload) else item.setting
        self._bound = bound = Bound(settings, name, change)
        self.layout: pn.Column | pn.Card = bound.layout
        if isinstance(item, Upload):
            chooser = pn.widgets.FileInput(accept=",".join(item.endings), **_FULL_WIDTH)
            self._widget = bound.add(chooser)
            bound.layout.append(pn.pane.HTML(_LARGE_FILES, styles=_QUIET, **_FULL_WIDTH))
        elif isinstance(item, Picker):
            self._widget = bound.add(pn.widgets.Select(label=settings.label(name), **_FULL_WIDTH))
        else:
            self._widget = bound.add(pn.widgets.CheckBoxGroup(**_FULL_WIDTH))
            title = item.folded_under or settings.label(name)
            self.layout = folded(title, bound.layout, collapsed=bool(item.folded_under))

    def show(self, item: Picker | Ticks | Upload) -> None:
        if isinstance(item, Picker):
            has_blank = item.unchosen or item.chosen not in item.options
            options = ({item.unchosen or "Choose…": ""} if has_blank else {}) | {name: name for name in item.options}
            self._bound.show(self._widget, options=options, value=item.chosen if item.chosen in item.options else "")
        elif isinstance(item, Ticks):
            ticked = [name for name in item.options if name in item.ticked]
            self._bound.show(self._widget, options=list(item.options), value=ticked)


def buttons(item: Offers, settings: Settings, change: Change) -> pn.FlexBox:
    def button(offer: Offer) -> pn.widgets.Button:
        is_locked = settings.param[offer.setting].constant
        return pn.widgets.Button(
            label=offer.label, disabled=is_locked, on_click=lambda _: change({offer.setting: offer.value})
        )

    return pn.FlexBox(*map(button, item.offers))


def view_buttons(group: Buttons, settings: Settings, change: Change) -> pn.FlexBox:
    def widget(button: Button) -> pn.widgets.Widget:
        def press(*events: Any) -> None:
            with suppress(InputError):  # a setting that is locked just stays
                change(button.change(settings))

        return _player(button, press) if button.stop_label else pn.widgets.Button(label=button.label, on_click=press)

    return pn.FlexBox(*map(widget, group.buttons))


def _player(button: Button, press: Callable[[], None]) -> pn.widgets.Toggle:
    toggle, timers = pn.widgets.Toggle(label=button.label), []

    def start_or_stop(event: Any) -> None:
        toggle.label = button.stop_label if event.new else button.label
        if event.new:
            timers.append(pn.state.add_periodic_callback(press, PLAY_MS))
        else:
            timers.pop().stop()

    toggle.param.watch(start_or_stop, "value")
    return toggle


def folded(title: str, *content: Any, collapsed: bool = True) -> pn.Card:
    plain_look: dict[str, Any] = {"styles": {"box-shadow": "none", "outline": "1px solid #dde2e8"}}
    heading = pn.pane.HTML(str(escape(title)), margin=(4, 0))
    return pn.Card(
        *content, header=heading, collapsed=collapsed, sizing_mode="stretch_width", margin=(4, 10), **plain_look
    )
