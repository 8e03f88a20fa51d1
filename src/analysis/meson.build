analysis_sources = files(
  'build/sl-build-chains.c',
  'build/sl-build-folder.c',
  'build/sl-build-scan.c',
  'build/sl-build.c',
  'build/sl-cxx-names.c',
  'build/sl-demangle.c',
  'build/sl-json-files.c',
  'build/sl-shared-files.c',
  'build/sl-subject.c',
  'reports/sl-build-report.c',
  'reports/sl-build-tables.c',
  'reports/sl-costs.c',
  'reports/sl-events-report.c',
  'reports/sl-kernels-report.c',
  'reports/sl-lanes-report.c',
  'reports/sl-problems-report.c',
  'reports/sl-statistics-report.c',
  'reports/sl-summary-report.c',
  'sl-analyses.c',
  'sl-comparison.c',
  'sl-cut-spans.c',
  'sl-distribution.c',
  'sl-file-order.c',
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
)

# libiberty has no pkg-config file, and systems differ in where its headers go.
demangle_header = cc.has_header('libiberty/demangle.h') ? 'libiberty/demangle.h' : 'demangle.h'
analysis_needs = [recipe_dep, report_dep, cc.find_library('iberty', has_headers: demangle_header)]
analysis_dep = declare_dependency(
  link_with: static_library('analysis', analysis_sources, dependencies: analysis_needs),
  dependencies: analysis_needs,
)
