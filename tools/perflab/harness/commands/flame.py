"""`perflab flame`: a flamegraph, or a differential one."""

from argparse import Namespace
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import msgspec

from perflab.common.errors import InputError
from perflab.common.files import read_text, require_writable, write_file
from perflab.common.outcome import Outcome
from perflab.harness.pipeline.comparison import Plan, compare
from perflab.harness.pipeline.programs import benchmark_program
from perflab.harness.process.run import require_bash_syntax
from perflab.harness.profile import perf, stacks
from perflab.harness.profile.sampling import Profile, Request, profile_programs, profile_variants
from perflab.harness.program.command import CASE, CommandRules, Commands
from perflab.harness.program.protocol import Program
from perflab.harness.record import results
from perflab.harness.record.machine import result_set_name
from perflab.harness.record.records import FORMAT, VERSION
from perflab.harness.report import flamegraph, terminal
from perflab.harness.variant.load_study import TIME_CAP
from perflab.harness.variant.model import SHIPPED
from perflab.harness.variant.project import Project
from perflab.harness.variant.toml_table import slug
from perflab.harness.variant.variant import Variant
from perflab.harness.verdict.rows import mean_ratio, rows_of

MOST_CASES_IN_TITLE = 5
TIMING_SECONDS = 0.5


def run(options: Namespace) -> Outcome:
    if sum(each is not None for each in (options.variant, options.exe, options.command)) > 1:
        raise InputError("name a variant, or give --exe, or give --command")

    texts = [options.against] * bool(options.against)
    texts.append(options.exe or options.command or options.variant or SHIPPED)
    is_of_variants = not (options.exe or options.command)
    variants = Project.here().variants(texts) if is_of_variants else []
    if options.record and not variants:
        raise InputError("--record is for a variant; keep another picture with --out")

    project = Project.around(Path.cwd()) or Project(Path.cwd())
    folder = options.out.parent if options.out else project.cache / "profiles"
    if options.out:
        _check_destination(options.out)
    folder.mkdir(parents=True, exist_ok=True)

    keep_in = folder if options.keep_perf_data else None
    request = Request(options.filter, options.seconds, options.time_cap, keep_in)
    if variants:
        profiles = profile_variants(variants, request)
    else:
        perf.check_perf()
        read = benchmark_program if options.exe else _command
        profiles = profile_programs([read(text) for text in texts], request)

    title = _title(profiles, is_of_variants)
    if options.against:
        folded = stacks.fold_difference(
            profiles[0].stacks, profiles[1].stacks, _time_ratios(profiles, options.time_cap)
        )
    else:
        folded = stacks.fold(profiles[0].stacks)

    files = _files_of(options.out or folder / f"{slug(title)[:120]}.svg")
    write_file(files["folded"], folded)
    write_file(files["svg"], flamegraph.draw(folded, title))
    if options.record:
        files["recorded"] = _record(variants[0], profiles, title, folded, options.machine)

    hottest = _hottest(profiles[-1])

    def show() -> None:
        terminal.say(title, "bold")
        rows = [(f"{share:.1%}", name) for name, share in hottest.items()]
        terminal.print_table(("Own time", "Function"), rows, "r")
        terminal.say()
        for kind, path in files.items():
            terminal.say(f"{kind}: {path}")

    answer = {kind: str(path) for kind, path in files.items()}
    return Outcome(answer | {"samples": profiles[-1].stacks.total(), "hottest": hottest}, show)


def _files_of(out: Path) -> dict[str, Path]:
    """Either of the two may be the one that is named."""
    if out.suffix.lower() == ".folded":
        return {"folded": out, "svg": out.with_suffix(".svg")}
    return {"folded": out.with_suffix(".folded"), "svg": out}


def _check_destination(out: Path) -> None:
    """The file beside the named one is replaced only if it is what `flame` would write there."""
    for kind, path in _files_of(out).items():
        require_writable(path)
        if path != out and path.exists():
            text = read_text(path)
            if not (stacks.is_folded(text) if kind == "folded" else flamegraph.SIGN in text):
                raise InputError(
                    f"--out would also replace {path}; move it, or choose another name"
                )


def _command(text: str) -> Program:
    require_bash_syntax(text)
    return Commands.one(text, CommandRules(TIME_CAP))


def _time_ratios(profiles: list[Profile], time_cap: float | None) -> Callable[[str], float]:
    """By the name of a case, which is the outermost frame where there are several."""
    groups = profiles[0].program.cases()
    cases = [case for case, group in groups.items() if group in profiles[0].cases]
    plan = Plan(cases, time_cap or TIME_CAP, usual_seconds=TIMING_SECONDS)
    rows = rows_of(compare([each.program for each in profiles], plan))

    overall = mean_ratio(rows) or 1.0
    own = {
        name: mean_ratio([it for it in rows if groups[it.case] == name])
        for name in profiles[0].cases
    }
    return lambda name: own.get(name) or overall


def _title(profiles: list[Profile], are_variants: bool) -> str:
    names = [each.name.partition("/")[2] if are_variants else each.name for each in profiles]
    cases = profiles[0].cases
    shown = ", ".join(cases) if len(cases) <= MOST_CASES_IN_TITLE else f"{len(cases)} cases"
    return " against ".join(reversed(names)) + ("" if cases == [CASE] else f" on {shown}")


def _hottest(profile: Profile) -> dict[str, float]:
    own_samples: Counter[str] = Counter()
    for stack, count in profile.stacks.items():
        own_samples[" > ".join(stack[-2:])] += count
    return {name: count / own_samples.total() for name, count in own_samples.most_common(10)}


def _record(
    variant: Variant, profiles: list[Profile], title: str, folded: str, machine: str | None
) -> Path:
    result_set = machine or result_set_name(variant)
    name = slug(title)[:120]
    path = results.path_of(variant.study.root, result_set, variant.study.name, "profile", name)

    record = stacks.ProfileRecord(FORMAT, VERSION, title, [p.program.facts for p in profiles])
    write_file(path.with_suffix(".folded"), folded)
    write_file(path, msgspec.json.format(msgspec.json.encode(record), indent=1) + b"\n")
    return path.with_suffix(".folded")
