sql_sources = files(
  'sl-query-examples.c',
  'sl-query-lane.c',
  'sl-query-result.c',
  'sl-query.c',
  'sl-sql-arguments.c',
  'sl-sql-catalog.c',
  'sl-sql-index.c',
  'sl-sql-lane-tables.c',
  'sl-sql-module.c',
  'sl-sql-span-tables.c',
)

sql_needs = [recipe_dep, report_dep, sqlite_dep]
sql_dep = declare_dependency(
  link_with: static_library('sql', sql_sources, dependencies: sql_needs),
  dependencies: sql_needs,
)
