"""`perflab flame`: a flamegraph, or a differential one."""

from argparse import Namespace
from collections import Counter
from pathlib import Path

import msgspec

from perflab import terminal
from perflab.errors import InputError
from perflab.files import read_text, require_writable, write_file
from perflab.measure.machine import result_set_name, slug
from perflab.outcome import Outcome
from perflab.profile import flamegraph
from perflab.profile.sampling import Profile, Request, profile_all
from perflab.record import results
from perflab.record.records import FORMAT, VERSION
from perflab.studies.project import Project


def run(options: Namespace) -> Outcome:
    project = Project.here()
    variants = project.variants(list(filter(None, (options.against, options.variant))))
    flamegraph.find_script()

    folder = options.out.parent if options.out else project.cache / "profiles"
    if options.out:
        _check_destination(options.out)
    folder.mkdir(parents=True, exist_ok=True)
    keep_in = folder if options.keep_perf_data else None
    profiles = profile_all(
        variants, Request(options.filter, options.seconds, options.time_cap, keep_in)
    )

    title = _title(profiles)
    if options.against:
        folded = flamegraph.fold_difference(profiles[0].stacks, profiles[1].stacks)
    else:
        folded = flamegraph.fold(profiles[0].stacks)

    files = _files_of(options.out or folder / f"{slug(title)[:120]}.svg")
    write_file(files["folded"], folded)
    write_file(files["svg"], flamegraph.draw(folded, title))
    if options.record:
        files["recorded"] = _record(profiles, title, folded, options.machine)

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
            if not (flamegraph.is_folded(text) if kind == "folded" else flamegraph.SIGN in text):
                raise InputError(
                    f"--out would also replace {path}; move it, or choose another name"
                )


def _title(profiles: list[Profile]) -> str:
    names = [profile.variant.name.partition("/")[2] for profile in reversed(profiles)]
    return f"{' against '.join(names)} on {', '.join(profiles[0].cases)}"


def _hottest(profile: Profile) -> dict[str, float]:
    own_samples: Counter[str] = Counter()
    for stack, count in profile.stacks.items():
        own_samples[" > ".join(stack[-2:])] += count
    return {name: count / own_samples.total() for name, count in own_samples.most_common(10)}


def _record(profiles: list[Profile], title: str, folded: str, machine: str | None) -> Path:
    variant = profiles[0].variant
    result_set = machine or result_set_name(variant)
    name = slug(title)[:120]
    path = results.path_of(variant.study.root, result_set, variant.study.name, "profile", name)

    record = flamegraph.ProfileRecord(FORMAT, VERSION, title, [p.program.facts for p in profiles])
    write_file(path.with_suffix(".folded"), folded)
    write_file(path, msgspec.json.format(msgspec.json.encode(record), indent=1) + b"\n")
    return path.with_suffix(".folded")
