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
from perflab.harness.verdict.figures import SIZE, Case
from perflab.harness.verdict.rows import (
    Row,
    by_contender,
    mean_ratio,
    millions_a_second,
    nanoseconds,
    rows_of,
)

# Okabe and Ito's palette, which readers with any colour vision can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#8C7B6B")
MARKERS = "osD^vP*"
VERDICT_COLOURS = {"faster": COLOURS[0], "slower": COLOURS[1]}
UNCLEAR = "#888888"

# In inches. The narrow one is for phones.
WIDE, NARROW = 9.5, 3.9
MOST_SERIES, MOST_TICKS = 12, 24

# matplotlib gives each shape its colours, so the dark theme finds the shapes by those.
DARK_THEME = """<style>@media (prefers-color-scheme: dark) {
text { fill: #dde3ea; }
[style*="fill: #ffffff"] { fill: #14181f !important; }
[style*="fill: #d5dfe8"] { fill: #37424f !important; }
[style*="stroke: #000000"] { stroke: #dde3ea !important; }
[style*="stroke: #e4e4e4"] { stroke: #2b333e !important; }
}</style>
"""

Bars = dict[str, list[Row]]


def all_charts(findings: Findings) -> dict[str, Callable[[], Figure]]:
    """By file name. Each is drawn only when it is called."""
    charts: dict[str, Callable[[], Figure]] = {}
    if _rung_bars(findings):
        charts["ladder.svg"] = lambda: _ladder(findings)
        if len(findings.sets_with_rungs()) > 1:
            charts["sets.svg"] = lambda: _across_sets(findings)
    if findings.ablation:
        charts["ablation.svg"] = lambda: _ablation(findings)

    def survey_chart(survey: Survey) -> Callable[[], Figure]:
        record = findings.surveys[survey.name][0].record
        if len(record.cases) > MOST_SERIES and not _sizes_of(record.cases):
            return lambda: _variants(record)
        if tables.has_rates(record, findings.study) and len(record.cases) <= MOST_SERIES:
            return lambda: _rates(record, findings.study.rate)
        return lambda: _survey(survey, record)

    for survey in findings.study.surveys:
        if survey.name in findings.surveys:
            charts[f"survey-{survey.name}.svg"] = survey_chart(survey)
    return charts


def render(draw: Callable[[], Figure], width: float = WIDE) -> str:
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        matplotlib.rc("figure", figsize=(width, 4.6))
        matplotlib.rc("svg", hashsalt="perflab", fonttype="none")
        matplotlib.rc("text", parse_math=False)
        matplotlib.rc("axes.spines", top=False, right=False)
        matplotlib.rc("axes", axisbelow=True)
        matplotlib.rc("grid", color="#e4e4e4")

        text = io.StringIO()
        draw().savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue().replace("</svg>", f"{DARK_THEME}</svg>")


def _is_narrow() -> bool:
    return bool(matplotlib.rcParams["figure.figsize"][0] == NARROW)


def _add_legend(figure: Figure, columns: int, handles: list[Line2D] | None = None) -> None:
    """The figure grows by the legend's rows."""
    shown = handles or figure.axes[0].get_legend_handles_labels()[0]
    if shown:
        longest = max(len(str(each.get_label())) for each in shown)
        fitting = int(figure.get_figwidth() / (0.55 + 0.075 * longest))
        columns = max(1, min(columns, fitting))
        figure.legend(handles=shown, loc="outside upper center", ncols=columns, frameon=False)
        figure.set_figheight(figure.get_figheight() + 0.22 * math.ceil(len(shown) / columns))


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


def _variants(record: Record) -> Figure:
    bars = {tables.short_name(it[0].contender_name): it for it in by_contender(rows_of(record))}
    label = f"Speed against {tables.short_name(record.programs[0].name)}"
    return _factor_chart(bars, label, lambda ratio: 1 / ratio)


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
            axes.barh(
                place,
                factor(mean) - 1,
                left=1,
                height=0.4 if _is_narrow() else 0.7,
                color="#d5dfe8",
            )
        for row in rows:
            if row.ratio:
                colour = VERDICT_COLOURS.get(row.verdict, UNCLEAR)
                axes.plot(factor(row.ratio.value), place, "o", color=colour, markersize=4)

        one_sided = list(filter(_is_one_sided, rows))
        remarks = (tables.mean_speed(rows) if mean else "", tables.tally(one_sided))
        _add_remark(axes, place, "; ".join(filter(None, remarks)))

    keys = {**VERDICT_COLOURS, "no clear change": UNCLEAR}
    dots = [
        Line2D([], [], marker="o", linestyle="", color=colour, label=verdict)
        for verdict, colour in keys.items()
    ]
    _add_legend(figure, 3, dots)
    _label_factors(axes)
    return figure


def _across_sets(findings: Findings) -> Figure:
    tags = list(_rung_bars(findings))
    labels = [tag + (" (flips)" if tables.flips(findings.rungs[tag]) else "") for tag in tags]
    figure, axes = _rows_figure(labels, "Mean speed against the rung below")

    for number, name in enumerate(findings.sets_with_rungs()):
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

    _add_legend(figure, 2)
    _label_factors(axes)
    return figure


def _style(number: int) -> tuple[str, str]:
    """The colour and the marker of a chart's series."""
    return COLOURS[number % len(COLOURS)], MARKERS[number % len(MARKERS)]


def _rows_figure(labels: list[str], axis_label: str) -> tuple[Figure, Axes]:
    """A narrow one has each label above its row."""
    figure = Figure(layout="constrained")
    figure.set_figheight(1 + (0.42 if _is_narrow() else 0.28) * len(labels))
    limits = (len(labels) - 0.5, -0.8 if _is_narrow() else -0.5)
    axes = figure.add_subplot(xscale="log", xlabel=axis_label, ylim=limits)
    axes.grid()

    if _is_narrow():
        axes.set_yticks([])
        for place, label in enumerate(labels):
            _write_above(axes, place, label[:28], "left")
    else:
        axes.set_yticks(range(len(labels)), labels)
    return figure, axes


def _add_remark(axes: Axes, place: int, text: str) -> None:
    if _is_narrow():
        _write_above(axes, place, text.partition(";")[0], "right")
    else:
        axes.text(1.01, place, text, transform=axes.get_yaxis_transform(), va="center", size=9)


def _write_above(axes: Axes, place: int, text: str, side: str) -> None:
    across, paper = axes.get_yaxis_transform(), {"facecolor": "white", "linewidth": 0, "pad": 1}
    x = 0.01 if side == "left" else 1
    axes.text(x, place - 0.3, text, transform=across, ha=side, size=9, bbox=paper)


def _label_factors(axes: Axes) -> None:
    axes.axvline(1, color="black", linewidth=0.8, zorder=1.9)
    low, high = axes.get_xlim()
    low, high = min(low, 0.8), max(high, 1.25)
    axes.set_xlim(low, high)

    steps: tuple[float, ...] = (1.0,) if high / low > 1000 else (1.0, 2.0, 5.0)
    if _is_narrow() and high / low > 30:
        steps = (1.0,)
    if high / low < (2 if _is_narrow() else 5):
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
    _add_legend(figure, 4)
    return figure


def _survey(survey: Survey, record: Record) -> Figure:
    """Time against size, if every case reports a size, and otherwise case by case."""
    figure = Figure(layout="constrained")
    axes = figure.add_subplot(yscale="log")
    cases = [case for case in record.cases if any(case.series)]
    sizes = _sizes_of(cases)
    places = sizes or list(map(float, range(len(cases))))

    for column, program in enumerate(record.programs):
        colour, marker = _style(column)
        points = sorted(
            (place, time / 1e9 / (series.counters.get(survey.per or "") or 1))
            for place, case in zip(places, cases, strict=True)
            if (series := case.series[column]) and (time := nanoseconds(series))
        )
        name = tables.short_name(program.name) + ("" if points else f" ({phrases.OUT_OF_REACH})")
        line = ("-" if column < len(COLOURS) else "--") if sizes else ""
        xs, ys = [x for x, _ in points], [y for _, y in points]
        axes.plot(xs, ys, linestyle=line, marker=marker, color=colour, label=name)

    if sizes:
        axes.set(xscale="log", xlabel="Case, placed by its size")
    names = [case.name.rpartition("/")[2] if sizes else case.name[-24:] for case in cases]
    step = math.ceil(len(cases) / MOST_TICKS) or 1
    axes.set_xticks(places[::step], names[::step], rotation=90)
    axes.set_xticks([], minor=True)
    axes.set_ylabel(
        f"Time for each of the {survey.per}" if survey.per else "Time for one iteration"
    )
    _label_times(axes)
    axes.grid()
    _add_legend(figure, 5)
    return figure


def _sizes_of(cases: list[Case]) -> list[float]:
    """Only if each has one, and they are all the same kind of work."""
    timed = [case for case in cases if any(case.series)]
    sizes = [next(filter(None, case.series)).counters.get(SIZE, 0) for case in timed]
    kinds = {case.name.rpartition("/")[0] for case in timed}
    return sizes if all(size > 0 for size in sizes) and len(kinds) == 1 else []


def _label_times(axes: Axes) -> None:
    """A narrow range may hold no power of ten, so it gets labels between them."""
    low, high = axes.get_ylim()
    if high / low < 100:
        axes.yaxis.set_major_locator(LogLocator(subs=(1.0, 2.0, 5.0), numticks=20))
    axes.yaxis.set_major_formatter(EngFormatter(unit="s"))
    axes.yaxis.set_minor_formatter(NullFormatter())
