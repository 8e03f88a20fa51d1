cli_sources = files(
  'main.c',
  'sl-command-convert.c',
  'sl-command-list.c',
  'sl-command-stats.c',
  'sl-command.c',
  'sl-terminal.c',
  'sl-text-table.c',
  'sl-trace-summary.c',
)

cli = executable('spanlane-cli', cli_sources, dependencies: export_dep, install: true)
