"""`perflab --version`."""

from argparse import Namespace

from perflab import __version__
from perflab.common.errors import InputError
from perflab.common.outcome import Outcome


def run(options: Namespace) -> Outcome:
    if not options.version:
        raise InputError("name a command; see perflab --help")

    facts = {"program": "perflab", "version": __version__}
    return Outcome(facts, lambda: print(f"perflab {__version__}"))
