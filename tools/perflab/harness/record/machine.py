"""Facts about this machine and its compilers."""

import functools
import hashlib
import os
import platform
import re
from pathlib import Path

from perflab.harness.build.toolchain import compiler_version
from perflab.harness.record.records import Machine
from perflab.harness.variant.settings import spelled
from perflab.harness.variant.toml_table import slug
from perflab.harness.variant.variant import Variant

# What Highway needs of /proc/cpuinfo for each instruction set. This saves the build of a variant
# that cannot run; the last word is that of Highway itself, in the program's report.
SSE4 = {"sse4_2", "aes", "pclmulqdq"}
AVX2 = SSE4 | {"avx2", "bmi1", "bmi2", "f16c", "fma", "abm"}
AVX512 = AVX2 | {"avx512f", "avx512vl", "avx512dq", "avx512bw", "avx512cd"}
CPU_FLAGS = {"avx512": AVX512, "avx2": AVX2, "sse4": SSE4, "neon": {"asimd"}}

FLAG_VARIABLES = ("CXXFLAGS", "CPPFLAGS", "LDFLAGS", "CFLAGS")
SPELLED_APART = ("cxx", "flags", "simd", "rev")
LONGEST_FLAGS_IN_NAME = 60


def read_system_file(path: str) -> str:
    """The file's text, or nothing on a system that lacks it."""
    try:
        return Path(path).read_text().strip()
    except OSError:
        return ""


def cpu_field(name: str) -> str:
    found = re.search(rf"^(?:{name})\s*: (.*)$", read_system_file("/proc/cpuinfo"), re.MULTILINE)
    return found[1].strip() if found else ""


def instruction_sets() -> list[str]:
    """Those of this processor, strongest first."""
    flags = set(cpu_field("flags|Features").split())
    return [*(name for name, needed in CPU_FLAGS.items() if needed <= flags), "scalar"]


@functools.cache
def this_machine() -> Machine:
    cpu = cpu_field("model name") or platform.processor() or platform.machine()
    if family := cpu_field("cpu family"):
        cpu += f" (family {family}, model {cpu_field('model')})"

    return Machine(
        cpu=cpu,
        cores=os.cpu_count() or 1,
        architecture=platform.machine(),
        system=platform.system(),
        best_instruction_set=instruction_sets()[0],
    )


def result_set_name(variant: Variant) -> str:
    """The folder under results/ for this machine, with the variant's compiler and flags."""
    machine = this_machine()
    cpu = _short_name(machine.cpu)
    cap = variant.simd or os.environ.get("PERFLAB_SIMD", "").strip().lower()
    simd = cap if cap in instruction_sets() else machine.best_instruction_set
    compiler = compiler_version(variant.compiler).split(".")[0].replace(" ", "")
    others = {key: text for key, text in variant.build.items() if key not in SPELLED_APART}
    settings = " ".join([variant.flags, *spelled(others)])
    return slug(f"{cpu} {simd} {compiler} {settings} {_surrounding_flags(variant)}")


def _short_name(cpu: str) -> str:
    """A cloud calls several generations "AMD EPYC", which only family and model tell apart."""
    name = re.sub(r"\(.*?\)|@.*|\b(CPU|Processor|\d+-Core)\b", "", cpu)
    generation = re.search(r"\(family (\d+), model (\d+)\)", cpu)
    if generation and not re.search(r"\d", name):
        return " ".join([name, *generation.groups()])
    return name


def _surrounding_flags(variant: Variant) -> str:
    """Those of the environment. The digest tells apart those that a name would spell alike."""
    words = [word for word in variant.compiler if word.startswith("-")]
    words += [word for name in FLAG_VARIABLES for word in os.environ.get(name, "").split()]
    flags = " ".join(words)
    digest = hashlib.sha256(os.fsencode(flags)).hexdigest()[:6]
    return flags and f"{flags[:LONGEST_FLAGS_IN_NAME]} {digest}"
