producers_sources = files(
  'gpu/sl-gpu-launches.c',
  'gpu/sl-gpu-work.c',
  'gpu/sl-pytorch.c',
  'sl-ai-engine.c',
  'sl-clang.c',
  'sl-demangle.c',
  'sl-ninja-jobs.c',
  'sl-producers.c',
  'sl-snitch.c',
)

# libiberty has no pkg-config file, and systems differ in where its headers go.
demangle_header = cc.has_header('libiberty/demangle.h') ? 'libiberty/demangle.h' : 'demangle.h'
producers_needs = [model_dep, cc.find_library('iberty', has_headers: demangle_header)]
producers_dep = declare_dependency(
  link_with: static_library('producers', producers_sources, dependencies: producers_needs),
  dependencies: producers_needs,
)
