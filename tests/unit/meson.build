unit_tests = [
  'analysis',
  'archive',
  'base',
  'chart',
  'cxx-names',
  'damage',
  'dates',
  'explore',
  'filter',
  'model',
  'nesting',
  'partial',
  'pipeline',
  'save',
  'scanner',
  'time',
  'views',
]

# These also run under ThreadSanitizer.
parallel_tests = [
  'base',
  'filter',
  'nesting',
  'pipeline',
]

foreach name : unit_tests
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: support_dep)
  test(name, program, args: ['--seed', 'R02S5eed5eed000000010000000200000003'],
    env: test_env, protocol: 'tap', timeout: 600,
    suite: name in parallel_tests ? ['unit', 'parallel'] : 'unit')
endforeach

portable_scanner = executable('test-scanner-portable', 'test-scanner.c',
  '../../src/base/sl-json-lexer.c',
  '../../src/base/sl-json.c',
  '../../src/readers/trace-event/sl-scanner.c',
  '../../src/readers/trace-event/sl-event.c',
  c_args: '-DSL_PORTABLE', dependencies: support_dep)
test('scanner-portable', portable_scanner,
  env: test_env, protocol: 'tap', suite: 'unit', timeout: 600)
