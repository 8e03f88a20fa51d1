export_sources = files(
  'save/sl-encoder.c',
  'save/sl-event-edit.c',
  'save/sl-excerpt.c',
  'save/sl-members.c',
  'save/sl-moved-members.c',
  'save/sl-mover.c',
  'save/sl-page-chart.c',
  'save/sl-page-report.c',
  'save/sl-page.c',
  'save/sl-roster.c',
  'save/sl-saved-settings.c',
  'save/sl-trace-writer.c',
  'sl-file-access.c',
  'sl-listing.c',
  'sl-output.c',
  'sl-picture-png.c',
  'sl-picture.c',
  'sl-save.c',
)

export_needs = [formats_dep, analysis_dep, chart_dep, png_dep]
export_dep = declare_dependency(
  link_with: static_library('export', export_sources, dependencies: export_needs),
  dependencies: export_needs,
)
