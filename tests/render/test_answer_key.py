import re

from collinearity_lab.views import find_view
from tests.render.reading import Picture


def test_the_key_shows_every_figure_and_the_worksheet_shows_none(command, tmp_path):
    sheet, key = tmp_path / "sheet.html", tmp_path / "key.html"
    for arguments in (["-o", sheet], ["-o", key, "--answers"]):
        status, _, errors = command("worksheet", "same-sign", "--base-url", "http://localhost:5006/", *arguments)
        assert status == 0, errors
    rows = re.findall(r'<div class="figures">(.*?)</div>', key.read_text(encoding="utf-8"), re.DOTALL)
    pictures = [[Picture(svg) for svg in re.split(r"(?=<svg xmlns)", row)[1:]] for row in rows]
    titles = [picture.text("title") for row in pictures for picture in row]

    assert titles == [chart.caption.title for chart in find_view("sweep").layout.charts.values()]
    assert [len(row) for row in pictures] == [3, 5, 2]  # as on screen
    assert all(picture.layers for row in pictures for picture in row)
    assert "data-layer" not in sheet.read_text(encoding="utf-8")
