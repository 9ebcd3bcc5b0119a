"""An SVG figure, read as a person would: a place on the page gets its value from the tick labels."""

import re
from xml.etree import ElementTree

import numpy as np

TO_ASCII = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")
TICK = re.compile(r"(?:(?P<leading>[^×]+)×)?10(?P<power>[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)")


def value_of(label):
    if match := TICK.fullmatch(label):
        return float(f"{match['leading'] or 1}e{match['power']}".translate(TO_ASCII))
    return float(label.translate(TO_ASCII))


class Picture:
    def __init__(self, svg):
        self.root = ElementTree.fromstring(svg)
        self.layers = {element.get("data-layer"): element for element in self.root.iterfind(".//*[@data-layer]")}

    def of_class(self, name):
        return self.root.findall(f".//*[@class='{name}']")

    def text(self, name):
        return " ".join(element.text for element in self.of_class(name))

    @property
    def description(self):
        return self.root.findtext("{*}desc")

    @property
    def legend(self):
        return [entry.findtext("{*}text") for entry in self.of_class("legend")]

    def ticks(self, axis):
        """Pixel → label. A label may take several lines."""
        lines = {}
        for element in self.of_class(f"{axis}-tick"):
            lines.setdefault(float(element.get(axis)), []).append(element.text)
        return {pixel: "\n".join(label) for pixel, label in lines.items()}

    def pen(self, layer):
        """Each place that the pen goes to, in pixels, and whether it drew a line to get there."""
        paths = "".join(path.get("d") for path in self.layers[layer].iterfind(".//{*}path"))
        steps = re.findall(r"([ML])(-?[\d.]+) (-?[\d.]+)", paths)
        places = np.array([[float(x), float(y)] for _, x, y in steps]).reshape(-1, 2)
        return places.T, [command == "L" for command, _, _ in steps]

    def coordinates(self):
        """Every number that places or sizes something, with any "nan" or "inf"."""
        names = ("d", "x", "y", "width", "height", "transform")
        text = " ".join(element.get(name, "") for element in self.root.iter() for name in names)
        return [float(word) for word in re.findall(r"nan|inf|[\d.]+", text)]
