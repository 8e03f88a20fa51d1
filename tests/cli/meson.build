cli_tests = [
  'analyze',
  'cases',
  'containers',
  'diff',
  'html',
  'limits',
  'combine',
  'convert',
  'convert_range',
  'convert_safety',
  'list',
  'render',
  'merge',
  'reading',
  'real_build',
  'stats',
  'tables',
]

foreach name : cli_tests
  test(name, python, args: files('test_@0@.py'.format(name)), depends: cli,
    env: test_env, protocol: 'tap', timeout: 600,
    suite: name == 'limits' ? ['cli', 'uninstrumented'] : 'cli')
endforeach
