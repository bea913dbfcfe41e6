"""The charts of a write-up, as SVG. The same results give the same bytes."""

import io
import math
from collections.abc import Callable

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import EngFormatter, FuncFormatter, LogLocator, NullFormatter

from perflab.harness.record.records import Record
from perflab.harness.report import phrases, tables
from perflab.harness.report.findings import Findings
from perflab.harness.variant.model import Survey
from perflab.harness.verdict.figures import SIZE
from perflab.harness.verdict.rows import Row, mean_ratio, millions_a_second, nanoseconds, rows_of

# Okabe and Ito's palette, which readers with any colour vision can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
MARKERS = "osD^vP*"
VERDICT_COLOURS = {"faster": COLOURS[0], "slower": COLOURS[1]}
UNCLEAR = "#888888"

Bars = dict[str, list[Row]]


def all_charts(findings: Findings) -> dict[str, Callable[[], Figure]]:
    """By file name. Each is drawn only when it is called."""
    charts: dict[str, Callable[[], Figure]] = {}
    if _rung_bars(findings):
        charts["ladder.svg"] = lambda: _ladder(findings)
        if len(findings.sets()) > 1:
            charts["sets.svg"] = lambda: _across_sets(findings)
    if findings.ablation:
        charts["ablation.svg"] = lambda: _ablation(findings)

    def survey_chart(survey: Survey) -> Callable[[], Figure]:
        record = findings.surveys[survey.name][0].record
        if tables.has_rates(record, findings.study):
            return lambda: _rates(record, findings.study.rate)
        return lambda: _survey(survey, record)

    for survey in findings.study.surveys:
        if survey.name in findings.surveys:
            charts[f"survey-{survey.name}.svg"] = survey_chart(survey)
    return charts


def render(draw: Callable[[], Figure]) -> str:
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        matplotlib.rc("svg", hashsalt="perflab", fonttype="none")
        matplotlib.rc("text", parse_math=False)
        matplotlib.rc("axes.spines", top=False, right=False)
        matplotlib.rc("axes", axisbelow=True)
        matplotlib.rc("grid", color="#e4e4e4")

        text = io.StringIO()
        draw().savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()


def _rung_bars(findings: Findings) -> Bars:
    bars = {tag: rows_of(founds[0].record) for tag, founds in findings.rungs.items()}
    return {tag: rows for tag, rows in bars.items() if rows}


def _ladder(findings: Findings) -> Figure:
    bars = {
        tag + (" (side)" if findings.study.is_side_rung(tag) else ""): rows
        for tag, rows in _rung_bars(findings).items()
    }
    return _factor_chart(bars, "Speed against the rung below", lambda ratio: 1 / ratio)


def _ablation(findings: Findings) -> Figure:
    records = [founds[0].record for founds in findings.ablation.values()]
    bars = {tables.ablation_label(record): affected_rows(rows_of(record)) for record in records}

    ranked = sorted(bars.items(), key=lambda bar: -(mean_ratio(bar[1]) or float("inf")))
    return _factor_chart(
        dict(ranked), "Time without it, over the shipped time", lambda ratio: ratio
    )


def affected_rows(rows: list[Row]) -> list[Row]:
    """Leaves out the kinds of work that a slot never touches, which would dilute its mean."""
    affected = {
        row.case.partition("/")[0]
        for row in rows
        if row.verdict in VERDICT_COLOURS or _is_one_sided(row)
    }
    return [row for row in rows if row.case.partition("/")[0] in affected] or rows


def _is_one_sided(row: Row) -> bool:
    """Whether only one of the two programs reaches the case."""
    return bool(row.baseline) != bool(row.contender)


def _factor_chart(bars: Bars, label: str, factor: Callable[[float], float]) -> Figure:
    """A bar for the mean of each comparison, and a dot for each of its cases."""
    figure, axes = _rows_figure(list(bars), label)

    for place, rows in enumerate(bars.values()):
        if mean := mean_ratio(rows):
            axes.barh(place, factor(mean) - 1, left=1, height=0.7, color="#d5dfe8")
        for row in rows:
            if row.ratio:
                colour = VERDICT_COLOURS.get(row.verdict, UNCLEAR)
                axes.plot(factor(row.ratio.value), place, "o", color=colour, markersize=4)

        one_sided = list(filter(_is_one_sided, rows))
        remarks = (tables.mean_speed(rows) if mean else "", tables.tally(one_sided))
        text = "; ".join(filter(None, remarks))
        axes.text(1.01, place, text, transform=axes.get_yaxis_transform(), va="center", size=9)

    keys = {**VERDICT_COLOURS, "no clear change": UNCLEAR}
    dots = [
        Line2D([], [], marker="o", linestyle="", color=colour, label=verdict)
        for verdict, colour in keys.items()
    ]
    figure.legend(handles=dots, loc="outside upper center", ncols=3, frameon=False)
    _label_factors(axes)
    return figure


def _across_sets(findings: Findings) -> Figure:
    tags = list(_rung_bars(findings))
    labels = [tag + (" (flips)" if tables.flips(findings.rungs[tag]) else "") for tag in tags]
    figure, axes = _rows_figure(labels, "Mean speed against the rung below, within each set")

    for number, name in enumerate(findings.sets()):
        colour, marker = _style(number)
        points = [
            (1 / mean, place)
            for place, tag in enumerate(tags)
            for found in findings.rungs[tag]
            if found.result_set == name and (mean := mean_ratio(rows_of(found.record)))
        ]
        if points:
            axes.plot(
                *zip(*points, strict=True), marker, color=colour, fillstyle="none", label=name
            )

    if axes.get_legend_handles_labels()[0]:
        figure.legend(loc="outside upper center", ncols=2, frameon=False)
    _label_factors(axes)
    return figure


def _style(number: int) -> tuple[str, str]:
    """The colour and the marker of a chart's series."""
    return COLOURS[number % len(COLOURS)], MARKERS[number % len(MARKERS)]


def _rows_figure(labels: list[str], axis_label: str) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(9.5, 1.2 + 0.28 * len(labels)), layout="constrained")
    axes = figure.add_subplot(xscale="log", xlabel=axis_label, ylim=(len(labels) - 0.5, -0.5))
    axes.set_yticks(range(len(labels)), labels)
    axes.grid()
    return figure, axes


def _label_factors(axes: Axes) -> None:
    axes.axvline(1, color="black", linewidth=0.8, zorder=1.9)
    low, high = axes.get_xlim()
    low, high = min(low, 0.8), max(high, 1.25)
    axes.set_xlim(low, high)

    steps: tuple[float, ...] = (1.0,) if high / low > 1000 else (1.0, 2.0, 5.0)
    if high / low < 5:
        steps = (1.0, 1.2, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0)
    axes.xaxis.set_major_locator(LogLocator(subs=steps, numticks=20))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,g}×"))
    axes.xaxis.set_minor_formatter(NullFormatter())


def _rates(record: Record, counter: str | None) -> Figure:
    """A row for each variant, with a mark for each case."""
    labels = [tables.short_name(program.name) for program in record.programs]
    figure, axes = _rows_figure(labels, phrases.rate_heading(counter))

    for number, case in enumerate(record.cases):
        colour, marker = _style(number)
        rates = [millions_a_second(series, counter) or math.nan for series in case.series]
        axes.plot(rates, range(len(rates)), marker, color=colour, fillstyle="none", label=case.name)

    axes.xaxis.set_major_locator(LogLocator(subs=(1.0, 2.0, 5.0), numticks=20))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,g}"))
    axes.xaxis.set_minor_formatter(NullFormatter())
    figure.legend(loc="outside upper center", ncols=4, frameon=False)
    return figure


def _survey(survey: Survey, record: Record) -> Figure:
    """Time against size, if every case reports a size, and otherwise case by case."""
    figure = Figure(figsize=(9.5, 4.6), layout="constrained")
    axes = figure.add_subplot(yscale="log")
    cases = [case for case in record.cases if any(case.series)]
    sizes = [next(filter(None, case.series)).counters.get(SIZE, 0) for case in cases]
    places = sizes if all(size > 0 for size in sizes) else list(map(float, range(len(cases))))

    for column, program in enumerate(record.programs):
        colour, marker = _style(column)
        points = sorted(
            (place, time / 1e9 / (series.counters.get(survey.per or "") or 1))
            for place, case in zip(places, cases, strict=True)
            if (series := case.series[column]) and (time := nanoseconds(series))
        )
        name = tables.short_name(program.name) + ("" if points else f" ({phrases.OUT_OF_REACH})")
        line = "-" if column < len(COLOURS) else "--"
        xs, ys = [x for x, _ in points], [y for _, y in points]
        axes.plot(xs, ys, line, marker=marker, color=colour, label=name)

    if places is sizes:
        axes.set(xscale="log", xlabel="Case, placed by its size")
    axes.set_xticks(places, [case.name.rpartition("/")[2] for case in cases], rotation=90)
    axes.set_xticks([], minor=True)
    axes.set_ylabel(
        f"Time for each of the {survey.per}" if survey.per else "Time for one iteration"
    )
    _label_times(axes)
    axes.grid()
    figure.legend(loc="outside right upper", frameon=False)
    return figure


def _label_times(axes: Axes) -> None:
    """A narrow range may hold no power of ten, so it gets labels between them."""
    low, high = axes.get_ylim()
    if high / low < 100:
        axes.yaxis.set_major_locator(LogLocator(subs=(1.0, 2.0, 5.0), numticks=20))
    axes.yaxis.set_major_formatter(EngFormatter(unit="s"))
    axes.yaxis.set_minor_formatter(NullFormatter())
