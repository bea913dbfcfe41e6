"""The charts of `tune` and `bisect`, as SVG."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from perflab.harness.report.charts import COLOURS, UNCLEAR, render
from perflab.harness.research.bisection import Result
from perflab.harness.research.space import Point, Space
from perflab.harness.verdict.statistics import Ratio

LONGEST_LABEL = 24


def sweep(space: Space, ratios: dict[Point, Ratio]) -> str:
    """For a space of one dimension."""
    [dimension] = space.dimensions
    points = sorted(ratios, key=lambda point: point[0] or 0)
    labels = [space.changes(point)[dimension.name][:LONGEST_LABEL] for point in points]

    def draw() -> Figure:
        figure, axes = _plot(range(len(points)), labels, [ratios[point] for point in points])
        axes.set(
            xlabel=dimension.name, ylabel=f"Time against {space.start.label} (lower is better)"
        )
        return figure

    return render(draw)


def along_history(result: Result, subject: str) -> str:
    places = [result.line.index(commit) for commit in result.points]

    def draw() -> Figure:
        gap = len(result.line) / 40
        labels, last = [], -gap - 1
        for place, commit in zip(places, result.points, strict=True):
            labels.append(commit[:7] if place - last > gap else "")
            last = place if labels[-1] else last

        figure, axes = _plot(places, labels, list(result.points.values()))
        if result.kind != "gradual":
            ends = result.line.index(result.before), result.line.index(result.suspects[-1])
            axes.axvspan(*ends, color=COLOURS[1], alpha=0.2, label="The largest step found")
            axes.legend(frameon=False)
        axes.set(
            title=f"The {subject}", xlabel="Commits, oldest first", ylabel="Ratio to the first"
        )
        return figure

    return render(draw)


def _plot(places: Sequence[int], labels: list[str], ratios: list[Ratio]) -> tuple[Figure, Axes]:
    figure = Figure(layout="constrained")
    axes = figure.subplots()
    values = [each.value for each in ratios]
    errors = [[it.value - it.low for it in ratios], [it.high - it.value for it in ratios]]

    axes.axhline(1, color=UNCLEAR, linewidth=1)
    axes.errorbar(places, values, errors, color=COLOURS[0], marker="o", linestyle=":", capsize=3)
    is_crowded = sum(map(len, labels)) > 50
    axes.set_xticks(places, labels, rotation=90 if is_crowded else 0)
    axes.grid(axis="y")
    return figure, axes
