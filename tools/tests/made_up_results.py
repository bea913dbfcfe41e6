"""Records for the tests of write-ups."""

from perflab.harness.pipeline.jobs import rung_variants
from perflab.harness.program.protocol import Facts
from perflab.harness.record import results
from perflab.harness.record.fingerprint import fingerprint
from perflab.harness.variant.variant import parse_variant
from perflab.harness.verdict.figures import Case, Comparison, Series
from perflab.harness.verdict.statistics import Ratio


def store(project, times, result_set="one", kind="rung", name="stop-at-root", **more):
    """`times` has, for each case, each variant's, or None if it is out of reach."""
    study = project.study()
    variants = [parse_variant(study, text) for text in more.get("variants", ())]
    variants = variants or rung_variants(study, name if kind == "rung" else "stop-at-root", {})
    programs = [Facts(each.name, 4, fingerprint=fingerprint(each)) for each in variants]

    def series(time, size, baseline=None):
        ratio = time and baseline and Ratio(*[time / baseline] * 3)
        counters = {"size": size, "divisions": time}
        rounds = [time, time * 1.01] * 4 if time else []
        answer = more.get("answer", "1")
        return time and Series(answer, counters, rounds, [], 1.005 * time, 0.005 * time, ratio)

    cases = [
        Case(case, [series(first, size), *(series(each, size, first) for each in others)])
        for size, (case, (first, *others)) in enumerate(times.items(), 1)
    ]
    record = results.make_record(None, kind, name, name, Comparison(programs, cases, [], 2.0))
    results.save(results.path_of(project.path, result_set, "primes", kind, name), record)


def add_rung(project, tag, below, text=""):
    toml = f'title = "The idea {tag}"\nbuilds_on = "{below}"\n{text}\n'
    project.write(f"experiments/primes/{tag}/experiment.toml", toml)
