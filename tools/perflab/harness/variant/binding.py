"""Turns settings into C++. This is the only place where a choice is bound to a slot.

A study's header declares `Engine` and `template <class Slots> Engine bind()`. Each
configuration becomes one type, and one function that returns its engine.
"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from perflab.common.files import write_file
from perflab.harness.variant.model import SHIPPED, Binding, Slot, Study
from perflab.harness.variant.settings import Settings
from perflab.harness.variant.variant import Variant, make_variant

GENERATED = "// Generated from the TOML files in experiments/. Do not edit.\n"

# Configurations that share a source also share its headers and the library's templates, which are
# most of the time to compile one.
CONFIGURATIONS_IN_A_SOURCE = 16


def configuration_source(study: Study, settings: Settings, function: str) -> str:
    return _source(study, _headers(study, settings), [_configuration(study, settings, function)])


def engine_sources(variant: Variant, function: str, folder: Path) -> list[Path]:
    """Writes a variant's configuration, and lists all that must be compiled for it."""
    path = folder / f"{variant.study.name}-{function}.cpp"
    write_file(path, configuration_source(variant.study, variant.bound_settings, function))
    return [path, *_own_sources(variant)]


def every_engine_sources(study: Study, compiler: tuple[str, ...], folder: Path) -> list[Path]:
    """Sources for `every_engine()`, which names an engine for each tag and each choice."""
    functions: dict[tuple[str, ...], str] = {}
    settings: dict[str, Settings] = {}
    entries: list[tuple[str, str]] = []
    sources: list[Path] = []

    for label, variant in _variants_to_check(study):
        if not variant.unmet_requirements(compiler):
            name = label.replace(" ", "_").replace("=", "_is_").replace("-", "_")
            key = tuple(variant.bound_settings.values())
            function = functions.setdefault(key, f"engine_of_{name}")
            settings[function] = variant.bound_settings
            entries.append((label, function))
            sources += _own_sources(variant)

    write_sources = _sharing_source if _binding(study).shares_code else _batched_sources
    path = folder / f"{study.name}-every_engine.cpp"
    write_file(path, _list_source(study, entries))
    return [path, *write_sources(study, settings, folder), *dict.fromkeys(sources)]


def empty_sources(study: Study, folder: Path) -> list[Path]:
    """For an executable that takes all its code from a library, since Meson wants one source."""
    path = folder / f"{study.name}-empty.cpp"
    write_file(path, GENERATED)
    return [path]


def _binding(study: Study) -> Binding:
    assert study.binding, "only a study with a binding has generated sources"
    return study.binding


def _headers(study: Study, settings: Settings) -> tuple[str, ...]:
    own = (study.choice(slot, name).header for slot, name in settings.items())
    return (
        _binding(study).header,
        *(str(path.relative_to(study.folder.parent)) for path in own if path),
    )


def _own_sources(variant: Variant) -> list[Path]:
    return [source for choice in variant.choices() for source in choice.sources]


def _configuration(study: Study, settings: Settings, function: str, name: str = "Slots") -> str:
    members = "".join(
        _member(study.slots[slot], study.choice(slot, choice).code)
        for slot, choice in settings.items()
    )
    return (
        f"namespace {{\n\nstruct {name} {{\n{members}}};\n\n}}  // namespace\n\n"
        f"Engine {function}() {{ return bind<{name}>(); }}\n\n"
    )


def _source(study: Study, headers: tuple[str, ...], configurations: list[str]) -> str:
    includes = "".join(f'#include "{header}"\n' for header in headers)
    return (
        f"{GENERATED}{includes}\nnamespace {_binding(study).namespace} {{\n"
        f"{''.join(configurations)}}}  // namespace {_binding(study).namespace}\n"
    )


def _batched_sources(study: Study, settings: dict[str, Settings], folder: Path) -> list[Path]:
    """Only those with the same headers share a source, so experiments' names cannot clash."""
    by_headers: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for number, (function, own) in enumerate(settings.items()):
        by_headers[_headers(study, own)].append(
            _configuration(study, own, function, f"Slots{number}")
        )

    paths: list[Path] = []
    for headers, configurations in by_headers.items():
        for first in range(0, len(configurations), CONFIGURATIONS_IN_A_SOURCE):
            batch = configurations[first : first + CONFIGURATIONS_IN_A_SOURCE]
            paths.append(folder / f"{study.name}-engines_{len(paths)}.cpp")
            write_file(paths[-1], _source(study, headers, batch))
    return paths


def _sharing_source(study: Study, settings: dict[str, Settings], folder: Path) -> list[Path]:
    """The value slots are variables, so the templates are compiled once for each set of types."""

    def code(slot: Slot, choice: str) -> str:
        return study.choice(slot.name, choice).code

    values = [slot for slot in study.slots.values() if slot.kind == "value"]
    types = [slot for slot in study.slots.values() if slot.kind == "type"]
    variables = "".join(
        f"  static inline auto {it.name} = {code(it, it.naive)};\n" for it in values
    )

    names: dict[str, str] = {}
    functions = []
    for function, own in settings.items():
        members = "".join(_member(slot, code(slot, own[slot.name])) for slot in types)
        name = names.setdefault(members, f"Slots{len(names)}")
        setting = "".join(f"  Values::{it.name} = {code(it, own[it.name])};\n" for it in values)
        functions.append(f"Engine {function}() {{\n{setting}  return bind<{name}>();\n}}\n\n")

    structs = "".join(f"struct {name} : Values {{\n{it}}};\n\n" for it, name in names.items())
    start = f"namespace {{\n\nstruct Values {{\n{variables}}};\n\n{structs}}}  // namespace\n\n"
    headers = dict.fromkeys(each for own in settings.values() for each in _headers(study, own))

    path = folder / f"{study.name}-engines_0.cpp"
    write_file(path, _source(study, tuple(headers), [start, *functions]))
    return [path]


def _member(slot: Slot, code: str) -> str:
    if slot.kind == "type":
        return f"  using {slot.member} = {code};\n"
    return f"  [[maybe_unused]] static constexpr auto {slot.name} = {code};\n"


def _variants_to_check(study: Study) -> Iterator[tuple[str, Variant]]:
    """Each tag and each choice singly, and never their product."""
    for tag in [SHIPPED, *study.experiments]:
        yield f"tag {tag}", make_variant(study, tag, {})

    for slot in study.slots.values():
        for choice in slot.choices:
            settings = study.shipped_with(slot.name, choice)
            if not study.conflict_in(settings):
                yield f"choice {slot.name}={choice}", make_variant(study, SHIPPED, settings)


def _list_source(study: Study, entries: list[tuple[str, str]]) -> str:
    functions = dict.fromkeys(function for _, function in entries)
    declarations = "".join(f"Engine {function}();\n" for function in functions)
    value, call = ("Engine (*)()", "") if _binding(study).shares_code else ("Engine", "()")
    rows = "".join(f'      {{"{label}", {function}{call}}},\n' for label, function in entries)
    return (
        f"{GENERATED}#include <map>\n#include <string>\n\n"
        f'#include "{_binding(study).header}"\n\n'
        f"namespace {_binding(study).namespace} {{\n\n{declarations}\n"
        f"std::map<std::string, {value}> every_engine() {{\n  return {{\n{rows}  }};\n}}\n\n"
        f"}}  // namespace {_binding(study).namespace}\n"
    )
