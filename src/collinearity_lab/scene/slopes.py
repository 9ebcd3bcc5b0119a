"""The histograms of β̂₁ and β̂₂, one above the other, which look the same in every view that has them."""

from collections.abc import Mapping

from collinearity_lab.scene import theme
from collinearity_lab.scene.charts import Caption, Chart, Layer

BASES = (1.15, 0.0)  # where each histogram stands
TOP = 2.22


def chart(name: str, caption: Caption, overlays: Mapping[str, Layer], width: float = 1) -> Chart:
    histograms = {"beta1": Layer("area", theme.BETA1), "beta2": Layer("area", theme.BETA2)}
    labels = {base + 0.45: label for base, label in zip(BASES, ("β̂₁", "β̂₂"), strict=True)}
    return Chart(name, caption, {**histograms, **overlays}, y_ticks=labels, width=width)
