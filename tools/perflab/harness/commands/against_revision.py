"""`perflab try` and `perflab guard`: the working tree against HEAD, or against a merge base."""

import dataclasses
from argparse import Namespace

from perflab.common import progress
from perflab.common.outcome import Outcome
from perflab.harness.commands.judging import Request, judge_variants, outcome_of
from perflab.harness.tree import git
from perflab.harness.variant.project import Project
from perflab.harness.verdict.stopping import Limits

# What `guard` allows if no gate is named.
USUAL_LIMITS = Limits(time=5.0)


def run(options: Namespace) -> Outcome:
    project = Project.here()
    [named] = project.variants([options.variant])
    request = Request.read(options)

    if options.base is None:
        revision = "HEAD"
        git.commit_of(project.root, revision)
        if not git.has_edits(project.root):
            progress.note("The working tree has no edits, so HEAD is compared with itself.")
    else:
        revision = git.merge_base(project.root, options.base)[:12]
        request = dataclasses.replace(request, limits=request.limits or USUAL_LIMITS)

    before = named.with_overrides({"rev": revision})
    return outcome_of(judge_variants([before, named.in_working_tree()], request), request)
