producers_sources = files(
  'gpu/sl-gpu-launches.c',
  'gpu/sl-gpu-work.c',
  'gpu/sl-pytorch.c',
  'sl-ai-engine.c',
  'sl-clang.c',
  'sl-producers.c',
  'sl-snitch.c',
)

producers_needs = [model_dep]
producers_dep = declare_dependency(
  link_with: static_library('producers', producers_sources, dependencies: producers_needs),
  dependencies: producers_needs,
)
