bench_sources = files('../common/runner.cpp', 'cases.cpp')
