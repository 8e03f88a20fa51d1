io_sources = files(
  'sl-archive.c',
  'sl-codec.c',
  'sl-compressor.c',
  'sl-file-access.c',
  'sl-file-identity.c',
  'sl-gzipper.c',
  'sl-inflate-stream.c',
  'sl-input.c',
  'sl-member-stream.c',
  'sl-output.c',
  'sl-packer.c',
  'sl-prefix-stream.c',
  'sl-recode-stream.c',
  'sl-text-cache.c',
  'sl-text.c',
)

io_needs = [base_dep, compression_deps, unpacking_deps]
io_dep = declare_dependency(
  link_with: static_library('io', io_sources, dependencies: io_needs),
  dependencies: io_needs,
)
