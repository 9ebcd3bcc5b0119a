from collections.abc import Mapping
from typing import Any, ClassVar

import param

from collinearity_lab.diagnosis.options import READING, Options
from collinearity_lab.files import File
from collinearity_lab.settings.kinds import Choice, Text
from collinearity_lab.settings.shared import Seeded
from collinearity_lab.tables import source, workbook
from collinearity_lab.tables.datasets import DATASETS

CLOUD = ("cloud_x", "cloud_y")
COLUMNS = ("response", "predictors", "categorical", "numeric", *CLOUD)


class DataSettings(Seeded, Options):
    dataset = Choice(
        "longley",
        "Dataset",
        "A built-in table, or your own.",
        {name: dataset.label for name, dataset in DATASETS.items()} | {"upload": "Your file"},
    )
    cloud_x = Text("", "Cloud: across", "The coefficient on the cloud's horizontal axis.")
    cloud_y = Text("", "Cloud: up", "The one on its vertical axis.")
    upload = param.ClassSelector(class_=File, constant=True, doc="The user's own file, which no link can carry.")

    belongs_to: ClassVar = {
        "degree": ("dataset",),
        **dict.fromkeys(("header_row", "first_row", "last_row"), ("sheet",)),
        **dict.fromkeys(COLUMNS, ("dataset", "separator", "sheet", "header_row")),
    }

    def unused(self) -> set[str]:
        if self.dataset != "upload":
            return {*READING, "upload"}
        if self.upload is None:
            return set()
        if source.is_stata_or_spss(self.upload):
            return set(READING) - {"missing", "first_row", "last_row"}
        return {"encoding", "separator"} if workbook.is_workbook(self.upload.content) else {"sheet"}

    def implied_by(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        if "upload" in changes:
            return {"dataset": "upload"}
        if "response" in changes:
            return {"predictors": self.chosen_predictors}
        return {}

    @property
    def chosen_predictors(self) -> tuple[str, ...] | None:
        """A built-in dataset may open on a few of its columns. None stands for all that can be used."""
        builtin = DATASETS.get(self.dataset)
        if self.predictors is None and builtin and self.response in ("", builtin.response):
            return builtin.predictors
        return self.predictors

    def cost(self) -> float:
        if self.dataset in DATASETS:
            return 100_000 * self.degree**2 * (1 + len(self.categorical or ()))
        return 200_000 * self.degree**2 + 20 * self.degree * len(self.upload.content) if self.upload else 0
