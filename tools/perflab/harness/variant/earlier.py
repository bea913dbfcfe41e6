"""What a variant of today means in a revision whose bound study has other slots and tags."""

from pathlib import Path

from perflab.common.errors import InputError
from perflab.harness.variant.model import SHIPPED, Study
from perflab.harness.variant.project import Project
from perflab.harness.variant.settings import slots_in
from perflab.harness.variant.variant import Variant, make_variant


def bound_settings_in(root: Path, variant: Variant) -> dict[str, str]:
    try:
        return _translated(variant, Project(root).study(variant.study.name)).bound_settings
    except InputError as error:
        place = f"at the revision {variant.rev}" if variant.rev else "with its patch"
        raise InputError(f"{place}, {error}") from error


def _translated(variant: Variant, earlier: Study) -> Variant:
    """As the earlier study defines the tag or, failing that, with today's settings."""
    study, tag = variant.study, variant.tag
    is_pinned = tag != SHIPPED and study.experiment(tag).rev is not None
    if not is_pinned and tag in (SHIPPED, *earlier.experiments):
        usual, given = study.settings_of(tag), slots_in(variant.overrides)
        own = variant.bound_settings.items()
        return make_variant(earlier, tag, {s: it for s, it in own if s in given or it != usual[s]})

    # A slot that came later is left out if it is naive, and is otherwise refused as unknown.
    slots = {name: slot.naive for name, slot in earlier.slots.items()}
    for name, choice in variant.bound_settings.items():
        if name in slots or choice != study.slots[name].naive:
            slots[name] = choice
    return make_variant(earlier, SHIPPED, slots)
