base_sources = files(
  'sl-decimal.c',
  'sl-error.c',
  'sl-i18n.c',
  'sl-interner.c',
  'sl-job.c',
  'sl-json-lexer.c',
  'sl-json.c',
  'sl-memory.c',
  'sl-mistake.c',
  'sl-parallel.c',
  'sl-problems.c',
  'sl-sort.c',
  'sl-strings.c',
  'sl-vector.c',
)

base_needs = [gio_deps, declare_dependency(include_directories: source_root)]
base_dep = declare_dependency(
  link_with: static_library('base', base_sources, dependencies: base_needs),
  dependencies: base_needs,
)
