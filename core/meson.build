# One static library takes in another by `objects`. With `link_whole`, Meson 1.0 would also copy in all
# that the other depends on, and the shared libraries would then define it twice.

core_includes = include_directories('.')

subdir('common')

# Each study sets `core` to the dependency that its benchmarks need.
cores = {}
foreach study : studies
  subdir(study)
  cores += {study: core}
endforeach
