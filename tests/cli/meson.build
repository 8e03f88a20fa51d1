cli_tests = [
  'analyze',
  'cases',
  'clang',
  'combine',
  'containers',
  'convert',
  'convert_range',
  'convert_safety',
  'diff',
  'flows',
  'html',
  'limits',
  'list',
  'merge',
  'outputs',
  'range_options',
  'reading',
  'real_build',
  'render',
  'repair',
  'repair_limits',
  'stats',
  'tables',
  'times',
]

foreach name : cli_tests
  test(name, python, args: files('test_@0@.py'.format(name)), depends: cli,
    env: test_env, protocol: 'tap', timeout: 600,
    suite: name.endswith('limits') ? ['cli', 'uninstrumented'] : 'cli')
endforeach
