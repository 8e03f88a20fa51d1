recipe_sources = files(
  'sl-combine.c',
  'sl-earlier-merge.c',
  'sl-ingredients.c',
  'sl-merge.c',
  'sl-open-archive.c',
  'sl-open-build.c',
  'sl-open.c',
  'sl-preview-entries.c',
  'sl-preview.c',
  'sl-recipe.c',
)

recipe_needs = [readers_dep]
recipe_dep = declare_dependency(
  link_with: static_library('recipe', recipe_sources, dependencies: recipe_needs),
  dependencies: recipe_needs,
)
