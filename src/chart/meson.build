chart_sources = files(
  'sl-canvas.c',
  'sl-chart-legend.c',
  'sl-chart-settings.c',
  'sl-chart.c',
  'sl-figure.c',
  'sl-fonts.c',
  'sl-layout.c',
  'sl-merged-row.c',
  'sl-paint-counter.c',
  'sl-paint-flows.c',
  'sl-paint-names.c',
  'sl-paint-rows.c',
  'sl-paint.c',
  'sl-palette.c',
  'sl-ruler.c',
  'sl-scene.c',
  'sl-state-shares.c',
  'sl-summary-sample.c',
  'sl-summary.c',
  'sl-theme.c',
  'sl-trace-index.c',
  'sl-viewport.c',
)

chart_needs = [model_dep, cairo_deps]
chart_dep = declare_dependency(
  link_with: static_library('chart', chart_sources, dependencies: chart_needs),
  dependencies: chart_needs,
)
