generate = executable('generate', 'generate.c', dependencies: gio_deps)

executable('explore', 'explore.c', dependencies: export_dep)

test('shapes', python, args: [files('test_shapes.py')], depends: [cli, generate],
  env: test_env, protocol: 'tap', suite: ['bench', 'parallel'], timeout: 600)

if get_option('gui')
  executable('window', 'window.c', dependencies: app_dep)
endif
