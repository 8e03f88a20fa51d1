#include "analysis/build/sl-include-lines.h"
#include "analysis/build/sl-scan-private.h"

/* Adds a scanned compile to the sums. Only this holds the build's lock. */

#define LOOK_AHEAD 8

static void
count_chain (SlBuild *build, guint32 number, gint64 duration)
{
  if (number >= build->chains->len)
    g_array_set_size (build->chains, number + 1);
  g_array_index (build->chains, SlChain, number).count++;
  g_array_index (build->chains, SlChain, number).total += duration;
}

static void
count_root (Scan *self, const Scope *root, const SlOccurrence *occurrence)
{
  const Scope *scopes = self->scopes.data;
  GArray *causes = root->link != NO_SCOPE ? sl_build_offer_root (self->build, occurrence) : NULL;

  for (guint32 i = root->link; causes != NULL && i != NO_SCOPE; i = scopes[i].link)
    if (sl_item_set_has (self->items, scopes[i].item))
      g_array_append_vals (causes, &(SlCause){ scopes[i].detail, scopes[i].self }, 1);
}

static void
count_scope (Scan *self, const Scope *scope)
{
  SlBuild *build = self->build;
  guint file = self->compile.file;
  gint64 duration = scope->range.end - scope->range.start;
  SlBuildRow part = { scope->name->bytes, { 1, duration, scope->self }, file, file };
  SlOccurrence occurrence = { NULL, file, scope->item, scope->range, scope->self };

  sl_row_table_add (&build->tables[SL_SUBJECT_EVENT], scope->name->id, &part);
  if (scope->subject == SL_SUBJECT_EVENT)
    return;
  occurrence.name = part.name = scope->detail->bytes;
  sl_row_table_add (&build->tables[scope->subject], scope->row, &part);
  if (scope->subject == SL_SUBJECT_HEADER)
    count_chain (build, scope->link, duration);
  else if (is_template (scope->subject))
    sl_ranking_offer (&build->slowest, &occurrence);
  if (scope->is_root)
    {
      sl_row_table_add (&build->tables[SL_SUBJECT_ROOT], scope->row, &part);
      count_root (self, scope, &occurrence);
    }
}

static void
prefetch_row (const SlBuild *build, const Scope *scope)
{
  const SlRowTable *table = &build->tables[scope->subject];
  guint32 place =
      scope->row < table->places->len ? g_array_index (table->places, guint32, scope->row) : 0;

  if (place != 0)
    __builtin_prefetch (&g_array_index (table->rows, SlBuildRow, place - 1).cost);
}

static void
add_named_includes (Scan *self)
{
  g_autoptr (SlHeaderIndex) index = sl_header_index_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) keys = NULL;

  for (gsize i = 0; i < self->steps.len; i++)
    {
      const SlEdgeKey *edge = sl_table_get (self->build->edge_keys, SlEdgeKey,
                                            sl_vector_at (&self->steps, SlIncludeStep, i).edge);

      if (g_hash_table_add (seen, GUINT_TO_POINTER (edge->header)))
        sl_header_index_add (index, sl_interner_get_string (self->build->names, edge->header));
    }
  keys = sl_header_index_dup_included (index, self->source);
  for (guint i = 0; i < keys->len; i++)
    *sl_vector_push (&self->steps, SlIncludeStep) =
        (SlIncludeStep){ sl_build_intern (self->build, keys->pdata[i])->id, SL_ONLY_NAMED };
}

/* Its includes are there to be paid for once. */
static gboolean
is_precompiled_header (const char *trace_name)
{
  static const char *const signs[] = { ".h.json", ".hpp.json", ".hxx.json", ".hh.json",
                                       "cmake_pch." };

  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++)
    if (strstr (trace_name, signs[i]) != NULL)
      return TRUE;
  return FALSE;
}

void
sl_scan_count_compile (Scan *self, const char *name)
{
  SlBuild *build = self->build;
  SlRange extent = SL_RANGE_EMPTY;
  gboolean is_whole = self->compile.compile > 0 ||
                      sl_problems_find_loss (sl_trace_get_problems (self->trace)) == NULL;

  /* clang writes ExecuteCompiler last, so a file that is cut off lacks it, and the includers of its
   * last headers. */
  for (gsize i = 0; self->compile.compile == 0 && i < self->scopes.len; i++)
    sl_range_include (&extent, sl_vector_at (&self->scopes, Scope, i).range.start,
                      sl_vector_at (&self->scopes, Scope, i).range.end);
  if (!sl_range_is_empty (extent))
    self->compile.compile = extent.end - extent.start;
  self->compile.name = sl_build_intern (build, name)->bytes;
  if (self->source != NULL && g_path_is_absolute (self->source) &&
      g_file_test (self->source, G_FILE_TEST_IS_REGULAR))
    add_named_includes (self);
  self->source = NULL;

  pthread_mutex_lock (&build->lock);
  build->axis = sl_trace_get_axis (self->trace);
  sl_build_count_compile (build, &self->compile);
  for (gsize i = 0; i < self->scopes.len; i++)
    {
      if (i + LOOK_AHEAD < self->scopes.len)
        prefetch_row (build, &sl_vector_at (&self->scopes, Scope, i + LOOK_AHEAD));
      if (sl_item_set_has (self->items, sl_vector_at (&self->scopes, Scope, i).item))
        count_scope (self, &sl_vector_at (&self->scopes, Scope, i));
    }
  if (self->steps.len > 0 && self->items == NULL && is_whole && !is_precompiled_header (name))
    sl_build_count_includes (build, self->steps.data, self->readings.data, self->steps.len);
  pthread_mutex_unlock (&build->lock);
  self->scopes.len = self->steps.len = self->readings.len = 0;
}
