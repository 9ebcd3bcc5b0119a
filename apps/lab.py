"""For `panel serve apps/lab.py`. Add a folder of scenarios with `--args --scenarios DIR`."""

from argparse import ArgumentParser
from pathlib import Path

from collinearity_lab.hosts.panel.document import open_page

parser = ArgumentParser()
parser.add_argument("--scenarios", type=Path)
open_page(parser.parse_args().scenarios)
