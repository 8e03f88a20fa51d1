cli_tests = [
  'analyze',
  'cases',
  'combine',
  'containers',
  'convert',
  'convert_range',
  'convert_safety',
  'diff',
  'html',
  'limits',
  'list',
  'merge',
  'outputs',
  'range_options',
  'reading',
  'real_build',
  'render',
  'stats',
  'tables',
]

foreach name : cli_tests
  test(name, python, args: files('test_@0@.py'.format(name)), depends: cli,
    env: test_env, protocol: 'tap', timeout: 600,
    suite: name == 'limits' ? ['cli', 'uninstrumented'] : 'cli')
endforeach
