#include "model/sl-records.h"

#include "base/sl-parallel.h"

void
sl_batch_reset (SlBatch *batch)
{
  for (gsize i = 0; i < batch->members.len; i++)
    sl_member_clear (&sl_vector_at (&batch->members, SlMember, i));
  sl_profile_events_clear (&batch->profile_events);
  g_clear_pointer (&batch->problems, sl_problems_free);

  batch->closers.len = 0;
  batch->spans.len = batch->marks.len = batch->asyncs.len = batch->points.len = 0;
  batch->samples.len = batch->metas.len = batch->totals.len = batch->members.len = 0;
  batch->correlations.len = batch->scheduling.len = batch->tasks.len = batch->sync_points.len = 0;
  batch->problems = sl_problems_new ();
  batch->extent = batch->undrawn_extent = SL_RANGE_EMPTY;
  batch->n_instructions = batch->n_at_their_cycle = 0;
  batch->n_events = batch->n_lines = batch->last_line_length = 0;
  batch->is_wrapped = batch->has_arguments = FALSE;
  memset (batch->undrawn, 0, sizeof batch->undrawn);
}

void
sl_batch_clear (SlBatch *batch)
{
  SlVector *vectors[] = { &batch->spans,      &batch->marks,   &batch->asyncs,
                          &batch->points,     &batch->samples, &batch->metas,
                          &batch->totals,     &batch->members, &batch->correlations,
                          &batch->scheduling, &batch->tasks,   &batch->sync_points,
                          &batch->closers };

  sl_batch_reset (batch);
  for (gsize i = 0; i < G_N_ELEMENTS (vectors); i++)
    sl_vector_clear (vectors[i]);
  g_clear_pointer (&batch->problems, sl_problems_free);
}

void
sl_tables_init (SlTables *tables)
{
  /* Of many small files, each is loaded by one thread. */
  SlInterner *(*make) (void) =
      sl_parallel_get_width () > 1 ? sl_interner_new : sl_interner_new_unshared;

  const SlTraits no_traits = { 0 };

  *tables = (SlTables){ make (), make (), make (), make (), make () };
  sl_interner_add (tables->strings, "", 0);
  sl_interner_add (tables->traits, &no_traits, sizeof no_traits);
}

void
sl_tables_clear (SlTables *tables)
{
  g_clear_pointer (&tables->strings, sl_interner_free);
  g_clear_pointer (&tables->traits, sl_interner_free);
  g_clear_pointer (&tables->lanes, sl_interner_free);
  g_clear_pointer (&tables->series, sl_interner_free);
  g_clear_pointer (&tables->spaces, sl_interner_free);
}
