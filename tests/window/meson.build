window_tests = [
  'analysis-pane',
  'change',
  'compare',
  'export',
  'import',
  'monkey',
  'open',
  'panes',
  'save',
  'timeline',
]

with_display = find_program('../support/with-display')
ui_needs = [app_dep, support_dep, dependency('gtk4-x11', include_type: 'system')]
ui_dep = declare_dependency(
  link_with: static_library('ui', 'sl-ui.c', dependencies: ui_needs),
  dependencies: ui_needs,
)

foreach name : window_tests
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: ui_dep)
  test('window-' + name, with_display, args: program,
    env: test_env, protocol: 'tap', suite: 'window', timeout: 900)
endforeach
