project('spanlane', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

app_id = 'org.spanlane.Spanlane'
cc = meson.get_compiler('c')
i18n = import('i18n')

# The version macros turn any API newer than Debian 12's into a warning. GTK's is allowed behind
# GTK_CHECK_VERSION.
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DAPP_ID="@0@"'.format(app_id),
  '-DPACKAGE_VERSION="@0@"'.format(meson.project_version()),
  '-DGETTEXT_PACKAGE="spanlane"',
  '-DLOCALEDIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  '-DG_LOG_DOMAIN="Spanlane"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  cc.get_supported_arguments(
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
    '-Wno-format-nonliteral',
    '-Wno-unused-parameter',
  ),
  language: 'c',
)

gio_deps = [
  dependency('gio-2.0', version: '>= 2.74', include_type: 'system'),
  dependency('gio-unix-2.0', include_type: 'system'),
  dependency('threads'),
  cc.find_library('m'),
]
compression_deps = [
  dependency('libisal', include_type: 'system'),
  dependency('zlib', include_type: 'system'),
  dependency('libzstd', include_type: 'system'),
]
unpacking_deps = [
  dependency('libarchive', include_type: 'system'),
  dependency('liblzma', include_type: 'system'),
  cc.find_library('bz2', has_headers: 'bzlib.h'),
]
cairo_deps = [dependency('pangocairo', version: '>= 1.50', include_type: 'system')]
json_glib_dep = dependency('json-glib-1.0', version: '>= 1.6', include_type: 'system')
sqlite_dep = dependency('sqlite3', version: '>= 3.38', include_type: 'system')
png_dep =  dependency('libpng', include_type: 'system')

subdir('po')
subdir('data')
subdir('src')
if get_option('tests')
  subdir('tests')
endif
