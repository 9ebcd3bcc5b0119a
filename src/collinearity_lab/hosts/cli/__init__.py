"""The `collinearity-lab` command."""

import io
import os
import sys
from collections.abc import Sequence

from collinearity_lab.errors import InputError
from collinearity_lab.hosts.cli.arguments import parser
from collinearity_lab.hosts.cli.commands import as_flag
from collinearity_lab.notation.printing import printable


def main(arguments: Sequence[str] | None = None) -> int:
    # The matrices are small: more BLAS threads would only take the processor from other students.
    for library in ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(library, "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # Windows would choke on ρ in a pipe
    flags: set[str] = set()

    def as_typed(option: str) -> str:
        return as_flag(option) if option in flags else option

    try:
        options = parser().parse_args(arguments)
        flags = set(vars(options)) - {"name"}
        options.command(options)
        sys.stdout.flush()
    except InputError as error:
        print("\n".join(printable(fault.worded(as_typed)) for fault in error.faults), file=sys.stderr)
        return 2
    except BrokenPipeError:  # a reader such as `head` has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0
