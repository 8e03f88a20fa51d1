python = find_program('python3')

test_env = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_SLICE': 'always-malloc',
  'LC_ALL': 'C.UTF-8',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
  'PYTHONPATH': meson.current_source_dir() / 'support',
  'PYTHONDONTWRITEBYTECODE': '1',
  'SPANLANE_BUILD': meson.project_build_root(),
  'SPANLANE_CLI': cli.full_path(),
})

support_sources = files(
  'support/sl-test-reader.c',
  'support/sl-test.c',
)

support_needs = [export_dep, declare_dependency(include_directories: '.')]
support_dep = declare_dependency(
  link_with: static_library('support', support_sources, dependencies: support_needs),
  dependencies: support_needs,
)

test('translations', python, args: files('desktop/test_translations.py'),
  env: test_env, protocol: 'tap', suite: 'desktop', timeout: 300)

test('layers', python, args: files('test_layers.py'), env: test_env, protocol: 'tap',
  suite: ['unit', 'uninstrumented'])

subdir('unit')
subdir('cli')
subdir('fuzz')
subdir('bench')
if get_option('gui')
  subdir('window')
  subdir('desktop')
endif
