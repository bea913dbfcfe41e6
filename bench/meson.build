# Each study sets `bench_sources`. The harness finds its benchmark by the name STUDY-bench.
foreach study : studies
  subdir(study)

  program = executable(
    study + '-bench',
    [bench_sources, bound[study + '/selected']],
    include_directories: experiment_includes,
    dependencies: [cores[study], google_benchmark],
  )

  benchmark(
    study,
    perflab[0],
    args: [perflab.get(1, []), 'record', study, '--build', meson.project_build_root()],
    depends: program,
    workdir: meson.project_source_root(),
    timeout: 0,
    verbose: true,
  )
endforeach
