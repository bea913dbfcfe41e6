# The wheel carries the shared libraries that its binaries need, so it runs where they are missing.
bundle = [python, files('bundle.py'), '--patchelf', find_program('patchelf')]
package = python_installation.get_install_dir() / 'perflab'

custom_target(
  input: [installed_programs, extension_modules],
  output: 'lib',
  command: [bundle, 'libraries', '@OUTPUT@', '@INPUT@'],
  install: true,
  install_dir: package / '_native',
)

foreach module : extension_modules
  custom_target(
    input: module,
    output: '@PLAINNAME@',
    command: [bundle, 'relink', '@INPUT@', '@OUTPUT@', '$ORIGIN/lib'],
    install: true,
    install_dir: package / '_native',
  )
endforeach

# From bin/ to the packages: in a venv or under --user, in Fedora's and Debian's own layouts, and
# under --target. A launcher in Python would take longer to start than most searches take.
version = 'python' + python_installation.language_version()
search_path = []
foreach packages : [
  '..' / 'lib' / version / 'site-packages',
  '..' / 'lib64' / version / 'site-packages',
  '..' / 'lib' / version / 'dist-packages',
  '..',
]
  search_path += '$ORIGIN' / packages / 'perflab' / '_native' / 'lib'
endforeach

foreach program : installed_programs
  custom_target(
    input: program,
    output: '@PLAINNAME@',
    command: [bundle, 'relink', '@INPUT@', '@OUTPUT@', ':'.join(search_path)],
    install: true,
    install_dir: get_option('bindir'),
  )
endforeach

sources = run_command(
  'find',
  meson.project_source_root() / 'tools' / 'perflab',
  ['-name', '__pycache__', '-prune', '-o', '-name', '.*', '-prune', '-o'],
  ['!', '-type', 'd', '-printf', '%P\n'],
  check: true,
)
foreach source : sources.stdout().strip().split('\n')
  install_data(
    meson.project_source_root() / 'tools' / 'perflab' / source,
    install_dir: package / import('fs').parent(source),
    install_tag: 'python-runtime',
  )
endforeach
