# A shared library and a pkg-config file for each study, and the headers.
# Each part comes before those that depend on it, or Meson would link only what these use of it.
libraries = {
  'mastermind': [common, cores['mastermind'], mastermind],
  'poker': [common, cores['poker'], poker],
  'snake': [common, cores['snake'], snake],
  'tetris': [common, cores['tetris'], tetris],
}
installed_libraries = []

foreach study, parts : libraries
  whole_parts = []
  foreach part : parts
    whole_parts += part.as_link_whole()
  endforeach

  # A library without sources would be linked as C.
  name = 'perflab-' + study
  installed_libraries += shared_library(
    name,
    configure_file(output: name + '.cpp', command: 'true', capture: true),
    dependencies: whole_parts,
    # Source stays compatible between releases, but binaries do not.
    soversion: meson.project_version(),
    install: true,
  )

  import('pkgconfig').generate(
    name: name,
    description: 'The library of perflab\'s @0@ study. It needs C++20.'.format(study),
    libraries: ['-L${libdir}', '-l' + name],
    subdirs: 'perflab',
    install_dir: get_option('libdir') / 'pkgconfig',
  )
endforeach

# The headers that are left out need Highway's or nlohmann/json's own, and only sources use them.
headers = run_command(
  'find',
  meson.project_source_root() / 'core',
  ['-name', 'tests', '-prune', '-o', '-name', '*.hpp'],
  ['!', '-name', '*-inl.hpp', '!', '-name', 'highway.hpp', '!', '-name', 'json_*.hpp'],
  ['-printf', '%P\n'],
  check: true,
)
foreach header : headers.stdout().strip().split('\n')
  install_headers(
    meson.project_source_root() / 'core' / header,
    subdir: 'perflab' / import('fs').parent(header),
  )
endforeach
