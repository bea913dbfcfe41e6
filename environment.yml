# The environment that tools/run makes when micromamba, mamba or conda is on PATH.
name: perflab
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Build
  - gxx=16
  - clangxx=22
  - meson=1.12
  - ninja=1.13
  - ccache=4
  - pkg-config=0.29
  # Other people's builds, and clang's LTO and PGO
  - cmake=4
  - make
  - lld=22
  - llvm-tools=22
  # C++ libraries
  - libhwy=1.4
  - catch2=3.16
  - benchmark=1.9.5
  - cli11=2.7
  - cpp-httplib=0.43
  - fmt=12
  - nlohmann_json=3.12
  - tbb-devel=2023
  # Only the first rungs of the Battlesnake ladder use Boost.
  - libboost-headers
  # Harness
  - python=3.11
  - jinja2=3.1
  - markdown-it-py=4
  - matplotlib-base=3.11
  - msgspec>=0.18,<0.24
  - pygments
  - rich=15
  - scipy=1.17
  - strace
  # Python modules and clusters
  - cryptography
  - distributed=2026
  - numpy=2
  - pip
  - pybind11=3
  # Checks
  - clang-tools=22
  - mypy=2
  - pandas=3
  - pyelftools
  - pytest=9
  - pytest-xdist=3
  - ruff=0.16
  - selenium=4
  - shellcheck=0.11
  - types-pygments
