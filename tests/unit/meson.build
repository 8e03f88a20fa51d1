unit_tests = [
  'model',
]

foreach name : unit_tests
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: support_dep)
  test(name, program, env: test_env, protocol: 'tap', suite: 'unit', timeout: 600)
endforeach
