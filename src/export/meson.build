export_sources = files(
  'sl-listing.c',
  'sl-output.c',
  'sl-statistics-writer.c',
)

export_needs = [formats_dep, analysis_dep]
export_dep = declare_dependency(
  link_with: static_library('export', export_sources, dependencies: export_needs),
  dependencies: export_needs,
)
