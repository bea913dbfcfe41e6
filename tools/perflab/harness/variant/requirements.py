"""What a tag or a choice may require of the compiler and its target."""

import functools
import shutil
import subprocess
from collections.abc import Iterable

from perflab.common.errors import InputError

CONDITIONS = {
    "sse2": "defined(__SSE2__)",
    "neon": "defined(__ARM_NEON) && defined(__aarch64__)",
    "boost": "__has_include(<boost/version.hpp>)",
}


@functools.cache
def met_by(compiler: tuple[str, ...]) -> frozenset[str]:
    """Asks the preprocessor, which also answers rightly for a cross compiler."""
    probe = "".join(f'#if {test}\n"{name}"\n#endif\n' for name, test in CONDITIONS.items())
    try:
        command = [*compiler, "-E", "-P", "-x", "c++", "-"]
        done = subprocess.run(command, input=probe, capture_output=True, text=True, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise InputError(
            f"cannot run the compiler {' '.join(compiler)!r}; install it or name another"
        ) from error
    return frozenset(name for name in CONDITIONS if f'"{name}"' in done.stdout)


def unmet(requirements: Iterable[str], compiler: tuple[str, ...]) -> list[str]:
    """Where the compiler itself is missing, only that is named."""
    if compiler and shutil.which(compiler[0]) is None:
        return [compiler[0]]
    return sorted({name for name in requirements if name not in met_by(compiler)})
