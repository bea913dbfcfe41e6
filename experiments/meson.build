# Resolves the TOML files and the options into C++, and sets:
#
#   studies                     the names of the studies
#   bound['STUDY/shipped']      the sources of shipped_engine()
#   bound['STUDY/selected']     the sources of selected_engine(), which the options choose
#   bound['STUDY/every']        the sources of every_engine(): one for each tag and each choice

binding = run_command(
  perflab,
  'bind',
  '--project=' + meson.project_source_root(),
  '--out=' + meson.current_build_dir(),
  '--experiment=' + get_option('experiment'),
  '--slots=' + ','.join(slot_settings),
  '--',
  meson.get_compiler('cpp').cmd_array(),
  check: false,
)
if binding.returncode() != 0
  error(binding.stderr().strip())
endif

studies = []
bound = {}
foreach line : binding.stdout().strip().split('\n')
  fields = line.split('\t')
  if fields[0] == 'study'
    studies += fields[1]
  elif fields[0] == 'input'
    # Reading a file makes Meson configure again when it changes.
    import('fs').read(fields[1], encoding: 'latin-1')
  else
    if '/' in fields[1]
      source = files(fields[1])
    else
      # The file is written already. This only tells Meson that it is a generated one.
      source = configure_file(output: fields[1], command: 'true')
    endif
    bound += {fields[0]: bound.get(fields[0], []) + [source]}
  endif
endforeach

experiment_includes = include_directories('.')
