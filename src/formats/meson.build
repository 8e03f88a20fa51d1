formats_sources = files(
  'json/sl-decoder.c',
  'json/sl-findings.c',
  'json/sl-origin.c',
  'json/sl-pipeline.c',
  'json/sl-producers.c',
  'json/sl-scanner.c',
  'json/sl-stored-settings.c',
  'sl-combine.c',
  'sl-inflate-stream.c',
  'sl-input.c',
  'sl-loader.c',
  'sl-open.c',
  'sl-packer.c',
  'sl-rebuild.c',
)

formats_needs = [model_dep, compression_deps]
formats_dep = declare_dependency(
  link_with: static_library('formats', formats_sources, dependencies: formats_needs),
  dependencies: formats_needs,
)
