report_sources = files(
  'sl-arrange.c',
  'sl-compare.c',
  'sl-drain.c',
  'sl-figures.c',
  'sl-fit-names.c',
  'sl-render-csv.c',
  'sl-render-html.c',
  'sl-render-json.c',
  'sl-render-text.c',
  'sl-report-row.c',
  'sl-report-table.c',
  'sl-report.c',
  'sl-row-filter.c',
  'sl-value.c',
)

report_needs = [filter_dep]
report_dep = declare_dependency(
  link_with: static_library('report', report_sources, dependencies: report_needs),
  dependencies: report_needs,
)
