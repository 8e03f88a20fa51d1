folders_sources = files(
  'sl-build-folder.c',
  'sl-json-files.c',
)

folders_needs = [formats_dep, analysis_dep]
folders_dep = declare_dependency(
  link_with: static_library('folders', folders_sources, dependencies: folders_needs),
  dependencies: folders_needs,
)
