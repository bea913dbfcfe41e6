"""`perflab try` and `perflab guard`: the working tree against HEAD, or against a merge base."""

from argparse import Namespace

from perflab import progress
from perflab.commands.judging import judge_variants, outcome_of
from perflab.files import require_writable
from perflab.measure import git
from perflab.outcome import Outcome
from perflab.studies.project import Project
from perflab.studies.variant import make_variant

# What `guard` allows if no gate is named.
USUAL_LIMIT_PERCENT = 5.0


def run(options: Namespace) -> Outcome:
    project = Project.here()
    [named] = project.variants([options.variant])
    if options.summary:
        require_writable(options.summary)

    if options.base is None:
        revision = "HEAD"
        git.commit_of(project.root, revision)
        if not git.has_edits(project.root):
            progress.note("The working tree has no edits, so HEAD is compared with itself.")
    else:
        revision = git.merge_base(project.root, options.base)[:12]
        names_a_gate = options.counters_only or options.fail_if_more_work is not None
        if options.fail_if_slower is None and not names_a_gate:
            options.fail_if_slower = USUAL_LIMIT_PERCENT

    before = make_variant(named.study, named.tag, {**named.overrides, "rev": revision})
    return outcome_of(judge_variants([before, named.in_working_tree()], options), options)
