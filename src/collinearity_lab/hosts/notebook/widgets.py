"""Panel's own widgets, bound both ways to a lab's settings."""

from collections.abc import Callable, Mapping
from typing import Any

import panel as pn
from markupsafe import Markup, escape

from collinearity_lab.errors import InputError
from collinearity_lab.files import File
from collinearity_lab.notation.numbers import plain
from collinearity_lab.scene.items import Picker, Ticks, Upload
from collinearity_lab.settings import Settings
from collinearity_lab.settings.kinds import Choice, Control, Lines, Number, Seed, Switch

Change = Callable[[Mapping[str, Any]], None]

_QUIET = {"opacity": "0.75", "font-size": "12px"}
_FULL_WIDTH: dict[str, Any] = {"sizing_mode": "stretch_width", "margin": (2, 10)}


class Bound:
    """The widgets of one setting. A value that is refused stays in its field, with the fault under it."""

    def __init__(self, settings: Settings, name: str, change: Change) -> None:
        self._settings, self._name, self._change = settings, name, change
        self._is_showing = False
        self._fault = pn.pane.HTML(styles={"color": "#a33f00"}, visible=False, **_FULL_WIDTH)
        self.layout = pn.Column(self._fault, sizing_mode="stretch_width", margin=(0, 0, 6, 0))

    def add(self, widget: pn.widgets.Widget, to_value: Callable[[Any], Any] = lambda value: value) -> Any:
        widget.disabled = self._settings.param[self._name].constant
        widget.param.watch(lambda event: self._take(to_value(event.new)), "value")
        self.layout.insert(-1, widget)
        return widget

    def show(self, widget: pn.widgets.Widget, **values: Any) -> None:
        """Without taking it for the user's doing."""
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

    def _take(self, value: Any) -> None:
        if self._is_showing:
            return
        try:
            self._change({self._name: value})
            self._fault.visible = False
        except InputError as error:
            lines = (escape(fault.worded(self._settings.label)) for fault in error.faults)
            self._fault.param.update(object=str(Markup("<br>").join(lines)), visible=True)


def for_control(settings: Settings, name: str, change: Change) -> pn.Column:
    bound, control = Bound(settings, name, change), settings.controls()[name]
    if isinstance(control, Number) and not isinstance(control, Seed):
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
            self._widget = bound.add(chooser, lambda content: File(str(chooser.filename), content))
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


def folded(title: str, *content: Any, collapsed: bool = True) -> pn.Card:
    plain_look = {"styles": {"box-shadow": "none", "outline": "1px solid #dde2e8"}, "header_background": "white"}
    heading = pn.pane.HTML(str(escape(title)), margin=(4, 0))
    return pn.Card(
        *content, header=heading, collapsed=collapsed, sizing_mode="stretch_width", margin=(4, 10), **plain_look
    )
