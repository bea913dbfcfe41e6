project(
  'perflab',
  'cpp',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: ['cpp_std=c++20', 'buildtype=release', 'b_ndebug=if-release', 'warning_level=3'],
)

add_project_arguments('-Wshadow', language: 'cpp')

# A fused multiply-add rounds once, not twice, so the last digits would depend on the processor.
add_project_arguments('-ffp-contract=off', language: 'cpp')

# g++ 12 sees overlapping copies in correct uses of std::string (its bug 105329).
compiler = meson.get_compiler('cpp')
if compiler.get_id() == 'gcc' and compiler.version().version_compare('<13')
  add_project_arguments('-Wno-restrict', language: 'cpp')
endif

fmt = dependency('fmt', include_type: 'system')
highway = dependency('libhwy', include_type: 'system')
json = dependency('nlohmann_json', include_type: 'system')
tbb = dependency('tbb', include_type: 'system')
cli11 = dependency('CLI11', include_type: 'system')

# Debian compiles cpp-httplib into a library. conda-forge has only its header, without a .pc file.
httplib = dependency('cpp-httplib', include_type: 'system', method: 'pkg-config', required: false)
if not httplib.found()
  assert(compiler.has_header('httplib.h'), 'install cpp-httplib')
  httplib = dependency('threads')
endif

if get_option('wheel')
  # A wheel has no tests and no benchmarks, and is for the Python that pip runs.
  catch2 = disabler()
  python = import('python').find_installation()
else
  catch2 = dependency('catch2', include_type: 'system')
  google_benchmark = dependency('benchmark', include_type: 'system')

  # The venv of tools/run holds the harness's packages, also for a plain `meson setup`.
  python = find_program('.env/venv/bin/python3', 'python3')
endif
perflab = [python, files('tools/bin/perflab')]

slot_settings = [get_option('slots')]
foreach slot : ['scoring', 'score_cache', 'alignment', 'early_out']
  if get_option(slot) != ''
    slot_settings += slot + '=' + get_option(slot)
  endif
endforeach

# Most of the time to compile or to lint a source goes into its headers, so sources are compiled in
# batches. Their private names must therefore differ within a target.
in_batches = ['unity=on', 'unity_size=10']

subdir('experiments')
subdir('core')
if not get_option('wheel')
  subdir('bench')
endif
subdir('tools')
