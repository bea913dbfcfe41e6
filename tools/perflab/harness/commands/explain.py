"""`perflab explain`: where the time went between two variants, and why."""

from argparse import Namespace

from perflab.common.files import require_writable, write_file
from perflab.common.outcome import Outcome
from perflab.harness.profile import stacks
from perflab.harness.report import explanations, flamegraph, terminal
from perflab.harness.research.bench import Bench
from perflab.harness.research.explanation import explain
from perflab.harness.variant.project import Project


def run(options: Namespace) -> Outcome:
    project = Project.here()
    variants = project.variants([options.baseline, options.contender])
    picture = options.chart or project.cache / "explain.svg"
    require_writable(picture)

    explanation = explain(variants, Bench.read(options), options.seconds)
    answer = explanations.as_json(explanation)

    folded = stacks.fold_difference(*explanation.stacks, lambda _: explanation.ratio.value)
    title = f"{variants[1].name} against {variants[0].name} on {explanation.row.case}"
    write_file(picture, flamegraph.draw(folded, title))
    answer["chart"] = str(picture)

    def show() -> None:
        explanations.show(explanation)
        terminal.say(f"\nThe differential flamegraph: {picture}")

    return Outcome(answer, show)
