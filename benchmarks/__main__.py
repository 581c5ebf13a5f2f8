"""python -m benchmarks [--quick] [name…]"""

import argparse
import importlib
import sys
import time

from .report import Effort, Figure, hardware, table

APP = ("first_picture", "playback", "round_trip", "crowd", "upload", "neighbour", "pages", "memory")
LIBRARY = ("training", "networks", "features")
QUICK = Effort(repeats=1, slow_repeats=1, class_seconds=15)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Prints Markdown tables.")
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help=f"Of {', '.join(APP + LIBRARY)}. Default: all."
    )
    parser.add_argument(
        "--quick", action="store_true", help="Shorten the app's benchmarks, to see that they run."
    )
    options = parser.parse_args()
    if unknown := {*options.names} - {*APP, *LIBRARY}:
        parser.error(f"there is no benchmark {', '.join(unknown)}")
    print(hardware(), "A quick run: these figures are not medians." * options.quick)
    for name in options.names or APP + LIBRARY:
        began, module = time.monotonic(), importlib.import_module(f"{__package__}.{name}")
        if name in (*APP, "networks"):
            figures = list(module.measure(QUICK if options.quick else Effort()))
        else:
            figures = [Figure.of_row(*row) for row in module.measure()]
        print(f"\n## {name}\n\n{module.__doc__}\n\n{table(figures)}", flush=True)
        print(f"({name} took {time.monotonic() - began:.0f} s)", file=sys.stderr)


if __name__ == "__main__":
    main()
