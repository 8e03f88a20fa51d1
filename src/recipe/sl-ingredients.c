#include "recipe/sl-ingredients.h"

#include "base/sl-strings.h"
#include "recipe/sl-merge.h"

static void
ingredient_clear (gpointer data)
{
  sl_provenance_unref (((SlIngredient *) data)->file);
  g_array_unref (((SlIngredient *) data)->placements);
}

GArray *
sl_ingredients_new (void)
{
  GArray *ingredients = g_array_new (FALSE, FALSE, sizeof (SlIngredient));

  g_array_set_clear_func (ingredients, ingredient_clear);
  return ingredients;
}

SlIngredient *
sl_ingredients_add (GArray *ingredients, SlProvenance *file)
{
  SlIngredient added = { sl_provenance_ref (file),
                         g_array_new (FALSE, FALSE, sizeof (SlPlacement)) };

  g_array_append_val (ingredients, added);
  return &g_array_index (ingredients, SlIngredient, ingredients->len - 1);
}

GArray *
sl_ingredients_of (SlTrace *trace)
{
  const GPtrArray *parts = sl_trace_get_parts (trace);
  g_autoptr (GArray) ingredients = sl_ingredients_new ();
  SlIngredient *last = NULL;

  for (guint i = 0; i < parts->len; i++)
    {
      const SlPart *part = parts->pdata[i];
      SlProvenance *file = sl_document_get_provenance (part->document);

      if (part->document->is_derived)
        continue;
      if (file == NULL)
        return NULL;
      if (last == NULL || last->file != file)
        last = sl_ingredients_add (ingredients, file);
      if (part->placement.host == 0)
        g_array_append_val (last->placements, part->placement);
    }
  return g_steal_pointer (&ingredients);
}

/* As the user would have typed it. */
static char *
dup_name (GFile *file)
{
  g_autoptr (GFile) here = g_file_new_for_path (".");
  g_autofree char *relative = g_file_get_relative_path (here, file);

  return sl_printable (relative != NULL ? relative : g_file_peek_path (file), -1);
}

static void
add_file (SlRecipe *recipe, const SlIngredient *ingredient)
{
  g_autoptr (GFile) file = g_file_new_for_path (ingredient->file->path);
  g_autofree char *name = dup_name (file);

  sl_recipe_add_file (recipe, file, name, &ingredient->file->options);
  if (ingredient->placements->len > 0)
    sl_recipe_place_file (recipe, ingredient->placements);
}

static gboolean *
dup_wanted (const SlReadings *readings, const GPtrArray *left_out)
{
  g_autoptr (GHashTable) unwanted = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean *wanted = g_new (gboolean, sl_readings_get_n_metrics (readings));

  for (guint i = 0; i < left_out->len; i++)
    g_hash_table_add (unwanted, left_out->pdata[i]);
  for (guint i = 0; i < sl_readings_get_n_metrics (readings); i++)
    {
      g_autofree char *key = sl_metric_dup_key (sl_readings_get_metric (readings, i));

      wanted[i] = !g_hash_table_contains (unwanted, key);
    }
  return wanted;
}

static SlTrace *
merge (SlTrace *trace, const SlIngredient *counters, SlJob *job, GError **error)
{
  const SlProvenance *source = counters->file;
  g_autoptr (GFile) file = g_file_new_for_path (source->path);
  g_autofree char *name = dup_name (file);
  g_autoptr (SlReadings) readings = sl_readings_open (file, name, &source->options, job, error);
  g_autofree gboolean *wanted = readings != NULL ? dup_wanted (readings, source->left_out) : NULL;
  SlMergePlan plan = { .filter = { source->offset, source->window, wanted } };
  guint64 n_added;

  if (counters->placements->len > 0)
    plan.placement = g_array_index (counters->placements, SlPlacement, 0);
  return readings != NULL ? sl_merge (trace, readings, &plan, &n_added, job, error) : NULL;
}

/* Adds the files from *@next up to the next counters to @trace, which may be NULL. */
static SlTrace *
add_files (SlTrace *trace,
           const SlIngredient **next,
           const SlIngredient *end,
           SlLoadFlags flags,
           SlJob *job,
           GError **error)
{
  g_autoptr (SlRecipe) recipe = sl_recipe_new ();

  if (trace != NULL)
    sl_recipe_add_trace (recipe, trace, 0, 0);
  for (; *next < end && !(*next)->file->is_merged; (*next)++)
    add_file (recipe, *next);
  return sl_recipe_load (recipe, *next < end ? SL_LOAD_KEEP_TEXT : flags, job, error);
}

SlTrace *
sl_ingredients_load (const GArray *ingredients, SlLoadFlags flags, SlJob *job, GError **error)
{
  const SlIngredient *next = &g_array_index (ingredients, SlIngredient, 0);
  const SlIngredient *end = next + ingredients->len;
  SlTrace *trace = NULL;

  do
    {
      g_autoptr (SlTrace) so_far = trace;

      trace = next->file->is_merged ? merge (so_far, next++, job, error)
                                    : add_files (so_far, &next, end, flags, job, error);
    }
  while (trace != NULL && next < end);
  return trace;
}
