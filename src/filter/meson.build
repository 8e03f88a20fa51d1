filter_sources = files(
  'sl-argument-path.c',
  'sl-column.c',
  'sl-datum.c',
  'sl-filter-items.c',
  'sl-filter.c',
  'sl-key.c',
  'sl-sieve.c',
  'sl-sweep.c',
  'sl-term.c',
)

filter_needs = [model_dep]
filter_dep = declare_dependency(
  link_with: static_library('filter', filter_sources, dependencies: filter_needs),
  dependencies: filter_needs,
)
