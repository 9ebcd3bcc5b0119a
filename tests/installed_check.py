"""`python -m tests.installed_check COMMAND`: an installed lab runs and serves every view away from the checkout."""

import asyncio
import subprocess
import sys
import tempfile
import urllib.request

from collinearity_lab.views import all_views
from tests.support.servers import Server
from tests.support.sockets import Student


async def readouts_at(url):
    return (await Student.join(url)).first["slots"]["readouts"]


if __name__ == "__main__":
    command = sys.argv[1]
    with Server(command, "serve", "--port", "{port}", "--no-browser") as server, tempfile.TemporaryDirectory() as away:
        for view in all_views():
            subprocess.run([command, "run", view], cwd=away, check=True, stdout=subprocess.DEVNULL)
            assert b'data-chart="' in urllib.request.urlopen(f"{server.url}?view={view}").read(), view
        from_a_worker = asyncio.run(readouts_at(f"{server.url}?n=2000&refits=2000"))  # too large to compute on the spot
        assert "data-readout" in from_a_worker
        subprocess.run([command, "worksheet", "full-class", "-o", "sheet.html", "--answers"], cwd=away, check=True)
    print("The installed lab works.")
