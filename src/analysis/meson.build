analysis_sources = files(
  'sl-build-chains.c',
  'sl-build-scan.c',
  'sl-build.c',
  'sl-comparison.c',
  'sl-cut-spans.c',
  'sl-cxx-names.c',
  'sl-distribution.c',
  'sl-examination.c',
  'sl-figures.c',
  'sl-flame.c',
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

# The C++ runtime is here for its demangler alone.
analysis_needs = [model_dep, cc.find_library('stdc++')]
analysis_dep = declare_dependency(
  link_with: static_library('analysis', analysis_sources, dependencies: analysis_needs),
  dependencies: analysis_needs,
)
