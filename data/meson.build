datadir = get_option('datadir')
completions = datadir / 'bash-completion' / 'completions'

install_man('man/spanlane-cli.1')
install_data('completions/spanlane-cli', install_dir: completions)
if not get_option('gui')
  subdir_done()
endif

gnome = import('gnome')
schema_dir = datadir / 'glib-2.0' / 'schemas'
po_dir = meson.project_source_root() / 'po'

install_man('man/spanlane.1')
install_data('completions/spanlane', install_dir: completions)
install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('icons' / app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')
install_data(app_id + '.gschema.xml', install_dir: schema_dir)
schemas = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')

types = [
  'application/x-trace-event+json',
  'application/x-trace-event+gzip',
  'application/x-spanlane-view+json',
  'text/x-ninja-log',
  'application/x-kernel-trace',
  'application/x-perfetto-trace',
  'application/x-perfetto-trace+gzip',
  'application/x-cpuprofile+json',
  'application/gzip',
  'application/vnd.sqlite3',
  'application/zstd',
  'text/csv',
  'text/html',
  'text/tab-separated-values',
]
program = '"@0@"'.format(get_option('prefix') / get_option('bindir') / 'spanlane')

# Flatpak exports no rules about content, so there a trace is plain JSON.
if get_option('flatpak')
  types += 'application/json'
  program = 'spanlane'
endif

desktop_file = i18n.merge_file(
  input: configure_file(input: app_id + '.desktop.in', output: app_id + '.desktop.in',
    configuration: {'program': program, 'types': ';'.join(types)}),
  output: app_id + '.desktop',
  type: 'desktop', po_dir: po_dir, install: true, install_dir: datadir / 'applications',
)
metainfo_file = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: po_dir, install: true, install_dir: datadir / 'metainfo',
)
mime_file = i18n.merge_file(
  input: app_id + '.xml.in',
  output: app_id + '.xml',
  po_dir: po_dir, install: true, install_dir: datadir / 'mime' / 'packages',
)

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: true,
)
