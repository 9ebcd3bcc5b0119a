"""One display of a lab: its widgets, figures and panes, kept in step with its scene."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

import panel as pn
from markupsafe import Markup

from collinearity_lab.hosts.notebook import widgets
from collinearity_lab.hosts.notebook.pointer import Pointer
from collinearity_lab.hosts.panel import internals
from collinearity_lab.render import glossary, html, prose
from collinearity_lab.render.bokeh import Figure
from collinearity_lab.render.templating import TEMPLATES
from collinearity_lab.scene.buttons import Buttons
from collinearity_lab.scene.charts import Chart, Drawing
from collinearity_lab.scene.items import Cards, Input, Item, Offers, Upload
from collinearity_lab.scene.layout import Pane, Stack

if TYPE_CHECKING:
    from collinearity_lab.hosts.notebook.viewer import Lab

SIDE_WIDTH = 250


class Board:
    def __init__(self, lab: "Lab") -> None:
        self._lab = lab
        self._controls: dict[str, pn.Column] = {}
        self._figures: dict[Chart, tuple[Figure, pn.pane.Bokeh]] = {}
        self._panes: dict[Pane, _Contents] = {}
        self._boxes: dict[Chart | Pane, pn.Column] = {}
        self._sentence = _text()
        setup = lab.setup
        heading = _text(Markup("<h1>{}</h1>{}").format(setup.title, prose.on_paper(setup.text)))
        rows = [_wrapping(*map(self._block, row)) for row in setup.view.layout.rows]
        terms = widgets.folded("Glossary", _text(html.terms()))
        stage = pn.Column(self._sentence, *rows, terms, styles={"flex": "1000 1 300px", "min-width": "0"})
        self.layout = pn.Column(heading, _wrapping(self._side(), stage), sizing_mode="stretch_width")
        self._show()
        lab.param.watch(self._on_new_scene, "scene")

    def _side(self) -> pn.Column:
        layout, lab = self._lab.setup.view.layout, self._lab
        entries = (*layout.lead_controls, *layout.controls)
        side: list[Any] = [self._control(entry) if isinstance(entry, str) else self._pane(entry) for entry in entries]
        if layout.folded:
            side.append(widgets.folded(layout.folded_title, *map(self._control, layout.folded)))
        if layout.pinnable:
            pin = pn.widgets.Button(label=pn.bind(lambda pinned: "Unpin" if pinned else "Pin", lab.param.pinned))
            pin.on_click(lambda _: setattr(lab, "pinned", None if lab.pinned else lab.settings.replace()))
            side.append(pin)
        return pn.Column(*side, styles={"flex": f"1 1 {SIDE_WIDTH}px", "min-width": "0"})

    def _control(self, name: str) -> pn.Column:
        self._controls[name] = widgets.for_control(self._lab.settings, name, self._lab.change_by_hand)
        return self._controls[name]

    def _pane(self, pane: Pane) -> pn.Column:
        self._panes[pane] = _Contents(self._lab)
        return self._panes[pane].layout

    def _block(self, block: Chart | Pane | Stack) -> pn.Column:
        styles = {"flex": f"{block.width} 1 {_least_width(block)}px", "min-width": "0"}
        if isinstance(block, Stack):
            return pn.Column(*(_wrapping(*map(self._block, row)) for row in block.rows), styles=styles)
        controls = [self._control(each) if isinstance(each, str) else self._buttons(each) for each in block.controls]
        if isinstance(block, Chart):
            content: list[Any] = [self._figure(block), *_hint(block), *controls]
            styles["background"] = "white"  # its colours are chosen for white, also inside a dark template
        else:
            title = [_text(Markup("<h2>{}</h2>").format(block.title))] if block.title else []
            content = [*title, *controls, self._pane(block)]
        self._boxes[block] = pn.Column(*content, styles=styles)
        return self._boxes[block]

    def _buttons(self, group: Buttons) -> pn.FlexBox:
        return widgets.view_buttons(group, self._lab.settings, self._lab.change_by_hand)

    def _figure(self, chart: Chart) -> pn.pane.Bokeh:
        height = 130 if chart.small else 220 if chart.has_axes else 340
        size: dict[str, Any] = {"frame_width": height} if chart.square else {"sizing_mode": "stretch_width"}
        figure = Figure(chart, Drawing((1, 10), (1, 10), {}, ""), frame_height=height, **size)
        Pointer(chart, self._lab).listen_to(figure.plot)
        pane = pn.pane.Bokeh(figure.plot, sizing_mode=size.get("sizing_mode"))
        self._figures[chart] = figure, pane
        return pane

    def _on_new_scene(self, event: Any) -> None:
        with internals.as_its_own_display(self.layout), pn.io.hold():
            self._show()
        pn.io.push_notebook(*(pane for _, pane in self._figures.values()))

    def _show(self) -> None:
        scene, unused = self._lab.scene, self._lab.settings.unused()
        self._sentence.object = _page(Markup('<p class="sentence">{}</p>').format(glossary.on_hover(scene.sentence)))
        for name, control in self._controls.items():
            control.visible = name not in unused
        for chart, (figure, _) in self._figures.items():
            if chart in scene.drawings:
                figure.draw(scene.drawings[chart])
        for pane, contents in self._panes.items():
            contents.show(scene.panes.get(pane, ()))
        for block, box in self._boxes.items():
            box.visible = bool(scene.drawings.get(block) if isinstance(block, Chart) else scene.panes.get(block))


class _Contents:
    """A pane's items. Each keeps its widget or its HTML pane from one scene to the next, so nothing flickers."""

    def __init__(self, lab: "Lab") -> None:
        self._lab = lab
        self._inputs: dict[str, widgets.ForItem] = {}
        self._text = _text()
        self._more = _text()
        self._fold = widgets.folded("More readouts", self._more)
        self.layout = pn.Column(sizing_mode="stretch_width")

    def show(self, items: Sequence[Item]) -> None:
        inputs = [self._input(item) for item in items if isinstance(item, Input)]
        more = [each for item in items if isinstance(item, Cards) for each in item.readouts if each.folded]
        text = Markup().join(html.to_read(_unfolded_part(item)) for item in items)
        self._text.object = _page(text)
        self._more.object = _page(html.to_read(Cards([readout._replace(folded=False) for readout in more])))
        wanted = [*([self._text] if text else []), *inputs, *([self._fold] if more else [])]
        if wanted != self.layout.objects:
            self.layout.objects = wanted

    def _input(self, item: Input) -> Any:
        if isinstance(item, Offers):
            return widgets.buttons(item, self._lab.settings, self._lab.change_by_hand)
        name = "upload" if isinstance(item, Upload) else item.setting
        if name not in self._inputs:
            self._inputs[name] = widgets.ForItem(item, self._lab.settings, self._lab.change_by_hand)
        self._inputs[name].show(item)
        return self._inputs[name].layout


def _hint(chart: Chart) -> list[pn.pane.HTML]:
    return [_text(Markup('<p class="help">{}</p>').format(chart.hint))] if chart.hint else []


def _least_width(block: Chart | Pane | Stack) -> float:
    """In pixels. Blocks that cannot all have it go on to another line."""
    if not isinstance(block, Chart):
        return 380 * block.width
    return 200 if block.small else 300 if block.has_axes else 390


def _unfolded_part(item: Item) -> Item:
    """A fold inside the HTML would close again with every new number, so it is a Panel card instead."""
    return Cards([readout for readout in item.readouts if not readout.folded]) if isinstance(item, Cards) else item


def _wrapping(*content: Any) -> pn.FlexBox:
    return pn.FlexBox(*content, sizing_mode="stretch_width", align_items="flex-start")


def _text(content: Markup | None = None) -> pn.pane.HTML:
    page = _page(content or Markup())
    return pn.pane.HTML(page, stylesheets=[_styles()], sizing_mode="stretch_width", margin=(4, 10), disable_math=True)


def _page(content: Markup) -> str:
    return f'<div class="lab">{content}</div>'


@cache
def _styles() -> str:
    return TEMPLATES.get_template("hosts/notebook/notebook.css").render()
