# Each target is fuzz-NAME.c, with its inputs in corpus/NAME/ and its keywords in NAME.dict.
fuzz_targets = [
  'builds',
  'containers',
  'databases',
  'filters',
  'html',
  'kernel',
  'ninja',
  'options',
  'perfetto',
  'scanner',
  'stacks',
  'tables',
  'views',
]

fuzz_dep = declare_dependency(
  link_with: static_library('fuzz', 'sl-fuzz.c', dependencies: support_dep),
  dependencies: support_dep,
)

# It is built without libFuzzer too, for the compiler's and the linter's checks.
mutator = static_library('mutator', 'mutate-protobuf.c', dependencies: support_dep)

foreach name : fuzz_targets
  source = 'fuzz-@0@.c'.format(name)
  if get_option('libfuzzer')
    executable('fuzz-' + name, source, dependencies: fuzz_dep, link_args: '-fsanitize=fuzzer',
      link_whole: name == 'perfetto' ? mutator : [])
  else
    program = executable('replay-' + name, source, 'replay.c', dependencies: fuzz_dep)
    test(name, program, args: meson.current_source_dir() / 'corpus' / name,
      env: test_env, protocol: 'tap', suite: 'fuzz', timeout: 600)
  endif
endforeach
