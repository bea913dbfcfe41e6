"""What a write-up teaches: its findings, each rung's code, and tables of any size."""

import re

import pytest

from perflab.common.errors import InputError
from perflab.harness.report import charts, site
from perflab.harness.report.definitions import Source
from perflab.harness.report.findings import Findings
from perflab.harness.report.write_up import pages_of
from tests.helpers import CORE_FILE, RUNG_FILE, STUDY_FILE
from tests.made_up_results import add_rung, store

CODE = b"""\
int twice(int);  // void twice() {
const char* text = "twice() {";

// Doubles.
template <class T>
static inline T
twice(T value, Options options = {}) noexcept {
  if (twice(0)) {
    return '}';
  }
  return 2'000 * value;
}

struct Pair final : Base<int> {
  explicit Pair(int left) : left_(left) {}
};
using Couple = Pair;

#if defined(WIDE)
#ifdef OTHER
#endif

long wide;
#else
int wide;
#endif
"""


def written(project):
    findings = Findings(project.study())
    return pages_of(findings, charts.all_charts(findings))["primes"]


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_definitions_are_told_from_calls_comments_and_strings(ending):
    source = Source("a.cpp", b"\xef\xbb\xbf" + CODE.replace(b"\n", ending))
    assert source.definitions("twice") == [range(3, 12)]
    assert source.definitions("Pair") == [range(13, 16)]
    assert source.definitions("Couple") == [range(16, 17)]
    assert source.definitions("Base") == source.definitions("left_") == []
    assert source.uses("WIDE") == [range(18, 26)]
    assert source.uses("options") == [range(3, 12)]
    assert source.uses("Doubles") == []


def test_the_whole_gain_says_how_it_is_known(project):
    add_rung(project, "third", "stop-at-root")
    add_rung(project, "aside", "stop-at-root", "side = true")
    store(project, {"a": (400, 100), "b": (900, 100)})
    store(project, {"a": (100, 300)}, name="aside")

    store(project, {"c": (200, 100)}, name="third")
    assert "about **12.0× as fast**. No case is timed at every rung" in written(project)

    store(project, {"a": (200, 100), "c": (100, 1)}, name="third")
    assert "**8.00× as fast** on `a`. That multiplies" in written(project)

    times = {"a": (700, 100), "d": (None, 5)}
    store(project, times, kind="comparison", name="ends", variants=["baseline", "third"])
    opening, winners, losers, *_ = written(project).split("\n## ")
    assert "**7.00× as fast** on `a`. The two are timed side by side." in opening
    assert "does not finish `d`" in opening
    assert winners.index("[third]") < winners.index("[stop-at-root]")
    assert "[aside]" not in winners
    assert "| [aside](#aside) | The idea aside | 3.00× as slow |" in losers


def test_a_new_rung_is_not_credited_with_what_shipped_before_it(project):
    store(project, {"a": (400, 100)})
    ends = {"kind": "comparison", "name": "ends", "variants": ["baseline", "shipped"]}
    store(project, {"a": (700, 100)}, **ends)
    assert "**7.00× as fast** on `a`. The two are timed side by side." in written(project)

    study = "experiments/primes/study.toml"
    project.write(study, project.read(study) + '[slots.odd]\nabout = "Odd"\nshipped = "on"\n')
    add_rung(project, "third", "stop-at-root", '[slots]\nodd = "on"')
    assert re.search(r"that is measured, \[stop-at-root\].* \*\*7.00× as fast", written(project))

    store(project, {"a": (200, 100)}, name="third")
    assert re.search(r"the last, \[third\].* \*\*8.00× as fast", written(project))


@pytest.mark.parametrize("second", [1995, 2005])
def test_an_idea_that_breaks_even_neither_pays_nor_loses(project, second):
    store(project, {"a": (2000, 1000), "b": (1000, second)})
    text = written(project)
    assert "about what they lose on others: [stop-at-root]" in text
    assert "## The ideas that" not in text


def test_a_slot_shows_its_code_as_it_is_today(project):
    project.edit(CORE_FILE, "Slots::stop_at_root", "Slots::stop_at_root /* ``` */")
    rung = written(project).partition("### stop-at-root")[2]
    assert f"decides in `{CORE_FILE}`:\n\n````cpp stop_at_root\n" in rung
    assert "Slots::stop_at_root /* ``` */" in rung


def test_named_code_must_exist_once(project):
    project.edit(RUNG_FILE, "title =", 'code_after = ["count_primes"]\ntitle =')
    assert "count_primes(" in written(project)

    project.write("core/primes/other.hpp", "int count_primes() { return 0; }\n")
    with pytest.raises(InputError, match=r"code_after: count_primes is defined in .* FILE:NAME"):
        written(project)

    project.edit(RUNG_FILE, '"count_primes"', '"other.hpp:count_primes"')
    assert "{ return 0; }" in written(project)

    project.write("core/primes/other.hpp", "")
    with pytest.raises(InputError, match=r"experiment\.toml: code_after: .* is not defined"):
        written(project)


def test_a_revision_and_a_patch_show_their_diffs(repository):
    repository.append(CORE_FILE, "int faster();\n")
    repository.write("core/primes/primes_test.cpp", "int tested();\n")
    repository.write("README.md", "Prose\n")
    repository.commit("Go faster")
    add_rung(repository, "pinned", "stop-at-root", 'rev = "HEAD"')
    add_rung(repository, "lost", "pinned", 'rev = "nowhere"')

    patch = repository.git("format-patch", "--stdout", "-1", "--", CORE_FILE)
    repository.write("experiments/primes/patched/idea.diff", patch.replace("\n", "\r\n"))
    add_rung(repository, "patched", "lost", 'patch = ["idea.diff"]')

    *_, pinned, lost, patched = written(repository).split("\n### ")
    for rung in (pinned, patched):
        assert f"The change in `{CORE_FILE}`:\n\n```diff\n@@" in rung
        assert "\n+int faster();\n```" in rung
    assert "It also changes `core/primes/primes_test.cpp`." in pinned
    assert "This clone lacks `nowhere`" in lost


def test_a_note_cannot_reach_beyond_its_rung(project):
    project.write("experiments/primes/baseline/note.md", "Idea\n====\n\n```sh\n# a comment\n")
    page = site.page("", written(project), [project.study()], project.study().experiments)
    assert "<h4>Idea</h4>" in page
    assert page.count('<details class="rung">') == page.count("<h3") == 2


def test_many_cases_and_variants_leave_a_short_page(project):
    variants = ["baseline", *(f"shipped,define=N={number}" for number in range(5))]
    project.append(STUDY_FILE, f'[surveys.s]\ntitle = "S"\nvariants = {variants}\n')
    store(project, {f"case/{n}": (1000, 800 + n) for n in range(300)})
    times = {f"case/{n}": (1000, 900, 500, 700, 1100, 600 + n) for n in range(300)}
    for kind in ("survey", "comparison"):
        store(project, times, kind=kind, name="s", variants=variants)

    text = written(project)
    in_sight = "".join(part.rpartition("</details>")[2] for part in text.split("<details>"))
    assert in_sight.count("\n") < 150
    assert "Of 300 cases: 190 faster, 21 same, 89 slower." in in_sight
    assert in_sight.count(r"| 1\. `define=N=1` | 2.00× as fast |") == 2
    assert text.count("| case/150 |") == 3
