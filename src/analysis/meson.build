analysis_sources = files(
  'sl-statistics.c',
)

analysis_needs = [model_dep]
analysis_dep = declare_dependency(
  link_with: static_library('analysis', analysis_sources, dependencies: analysis_needs),
  dependencies: analysis_needs,
)
