cli_sources = files(
  'main.c',
  'sl-command-analyze.c',
  'sl-command-convert.c',
  'sl-command-diff.c',
  'sl-command-list.c',
  'sl-command-merge.c',
  'sl-command-query.c',
  'sl-command-render.c',
  'sl-command-stats.c',
  'sl-command.c',
  'sl-format-options.c',
  'sl-loaded-run.c',
  'sl-loading.c',
  'sl-output-guard.c',
  'sl-picture-options.c',
  'sl-scope-options.c',
  'sl-terminal.c',
)

cli = executable('spanlane-cli', cli_sources, dependencies: [export_dep], install: true)
