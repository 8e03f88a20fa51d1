views_sources = files(
  'sl-fields.c',
  'sl-input-fields.c',
  'sl-known-headers.c',
  'sl-remembered.c',
  'sl-salvage.c',
  'sl-state-fields.c',
  'sl-view-file.c',
  'sl-view-loading.c',
  'sl-view-state.c',
)

views_needs = [recipe_dep, chart_dep, json_glib_dep]
views_dep = declare_dependency(
  link_with: static_library('views', views_sources, dependencies: views_needs),
  dependencies: views_needs,
)
