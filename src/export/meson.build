export_sources = files(
  'save/sl-event-edit.c',
  'save/sl-event-heads.c',
  'save/sl-excerpt.c',
  'save/sl-html-chart.c',
  'save/sl-html-report.c',
  'save/sl-html.c',
  'save/sl-kept-lanes.c',
  'save/sl-kernel-writer.c',
  'save/sl-members.c',
  'save/sl-model-writer.c',
  'save/sl-rewriter.c',
  'save/sl-rewritten-members.c',
  'save/sl-saved-settings.c',
  'save/sl-stack-writer.c',
  'save/sl-stand-ins.c',
  'save/sl-tid-shifts.c',
  'save/sl-trace-writer.c',
  'sl-listing.c',
  'sl-picture-png.c',
  'sl-picture-size.c',
  'sl-picture.c',
  'sl-save.c',
)

export_needs = [analysis_dep, sql_dep, views_dep, png_dep]
export_dep = declare_dependency(
  link_with: static_library('export', export_sources, dependencies: export_needs),
  dependencies: export_needs,
)
