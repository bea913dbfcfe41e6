bench_sources = files('../common/runner.cpp', 'equity_cases.cpp', 'main.cpp', 'rank_cases.cpp')
