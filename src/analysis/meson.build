analysis_sources = files(
  'sl-build-chains.c',
  'sl-build-scan.c',
  'sl-build.c',
  'sl-comparison.c',
  'sl-cut-spans.c',
  'sl-cxx-names.c',
  'sl-demangle.c',
  'sl-distribution.c',
  'sl-examination.c',
  'sl-figures.c',
  'sl-flame.c',
  'sl-gate.c',
  'sl-item-order.c',
  'sl-kernels.c',
  'sl-lane-use.c',
  'sl-neighbours.c',
  'sl-ranking.c',
  'sl-search.c',
  'sl-statistics-counts.c',
  'sl-statistics.c',
  'sl-subject.c',
)

# libiberty has no pkg-config file, and systems differ in where its headers go.
demangle_header = cc.has_header('libiberty/demangle.h') ? 'libiberty/demangle.h' : 'demangle.h'
analysis_needs = [model_dep, cc.find_library('iberty', has_headers: demangle_header)]
analysis_dep = declare_dependency(
  link_with: static_library('analysis', analysis_sources, dependencies: analysis_needs,
    c_args: '-DDEMANGLE_HEADER=<@0@>'.format(demangle_header)),
  dependencies: analysis_needs,
)
