window_tests = [
  'accelerators',
  'accessibility',
  'analysis-pane',
  'build',
  'change',
  'compare',
  'desktop',
  'drop',
  'export',
  'first-look',
  'german',
  'growing',
  'help',
  'import',
  'keeping',
  'monkey',
  'open',
  'panes',
  'portal',
  'query',
  'reload',
  'replace',
  'save',
  'stacks',
  'system',
  'tables',
  'timeline',
  'times',
]

# These also run on Wayland, but not under a sanitizer.
wayland_tests = [
  'export',
  'first-look',
  'keeping',
  'open',
  'panes',
  'save',
  'timeline',
]

window_env = test_env
window_env.prepend('GSETTINGS_SCHEMA_DIR', meson.project_build_root() / 'data')
wayland_env = window_env
wayland_env.set('SPANLANE_TEST_BACKEND', 'wayland')

with_display = find_program('../support/with-display')
own_leaks = find_program('../support/own-leaks')
ui_needs = [
  app_dep,
  support_dep,
  dependency('gtk4-x11', include_type: 'system'),
  dependency('x11', include_type: 'system'),
]
ui_dep = declare_dependency(
  link_with: static_library('ui', 'sl-compositor.c', 'sl-ui.c', 'sl-window-manager.c',
    dependencies: ui_needs),
  dependencies: ui_needs,
)

drag_source = executable('drag-source', 'drag-source.c',
  dependencies: dependency('gtk4', include_type: 'system'))

foreach name : window_tests
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: ui_dep)
  # Finding leaks makes a test slower, which the monkey's many steps cannot afford.
  finds_leaks = get_option('b_sanitize').contains('address') and name != 'monkey'
  command = [finds_leaks ? own_leaks.full_path() : [], program]
  test('window-' + name, with_display, args: command, depends: [drag_source, catalogs],
    env: window_env, protocol: 'tap', suite: 'window', timeout: 900)
  if name in wayland_tests and get_option('b_sanitize') == 'none'
    test('wayland-' + name, with_display, args: program, depends: catalogs,
      env: wayland_env, protocol: 'tap', suite: 'wayland', timeout: 900)
  endif
endforeach

test('convert-guide', python, args: files('test_convert_guide.py'), env: test_env, protocol: 'tap',
  suite: ['unit', 'uninstrumented'])
