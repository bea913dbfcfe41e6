"""Stands in for a Google Benchmark program, and reports the times that it is told to."""

import json
import os
import re
import signal
import sys
import time
from pathlib import Path

options = dict(argument.removeprefix("--").split("=", 1) for argument in sys.argv[1:])
cases = [
    name for name in ("sort/6^4", "sort/(big)/real_time") if options.get("lack", "?") not in name
]
cases = [name for name in cases if re.search(options.get("benchmark_filter", ""), name)]

# Version 1.7 takes no count of iterations, and does not name itself in its report.
length = options.get("benchmark_min_time", "1x")
if "old" in options and "benchmark_min_time" in options and length.endswith("x"):
    print("The value of flag --benchmark_min_time is expected to be a double", file=sys.stderr)
    sys.exit()
if "benchmark_list_tests" in options:
    print("\n".join(cases), end="\n" * bool(cases))
    sys.exit()

[case] = cases
if "log" in options:
    with Path(options["log"]).open("a") as log:
        print(case, file=log)
if options.get("crash", "?") in case:
    os.kill(os.getpid(), signal.SIGSEGV)
if options.get("hang", "?") in case:
    time.sleep(600)

microseconds = float(
    Path(options["data"]).read_text() if "data" in options else options.get("us", 100)
)
count = int(length[:-1]) if length.endswith("x") else round(1.4e6 * float(length) / microseconds)
threads = int(options.get("threads", 1))
row = {
    "name": case,
    "run_type": "iteration",
    "threads": threads,
    "iterations": threads * max(1, count),
    "cpu_time": 0 if "threads" in options else microseconds,
    "real_time": microseconds / (threads if "old" in options else 1),
    "time_unit": "us",
    options.get("counter", "swaps"): float(options.get("swaps", 7)),
    "ratio": float("nan"),
}
if answer := options.get("answer", "42"):
    row["label"] = f"answer={answer}"
if "error" in options:
    row |= {"error_occurred": True, "error_message": options["error"], "cpu_time": 0}
if options.get("skip", "?") in case:
    row |= {"skipped": True, "skip_message": "no AVX", "cpu_time": 0, "real_time": 0}

rows = [row] * int(options["benchmark_repetitions"]) + [row | {"run_type": "aggregate"}]
context = {} if "old" in options else {"library_version": "v1.9.5"}
context["instruction_set"] = options.get("simd", "")
Path(options["benchmark_out"]).write_text(json.dumps({"context": context, "benchmarks": rows}))
