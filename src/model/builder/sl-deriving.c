#include "model/builder/sl-deriving.h"

#include <glib/gi18n.h>

#include "model/builder/sl-builder-private.h"
#include "model/builder/sl-draining-array.h"

SlTrace *
sl_builder_get_trace (SlBuilder *self)
{
  return self->trace;
}

gboolean
sl_builder_wants_states (SlBuilder *self)
{
  return !self->skips_states;
}

SlThread *
sl_process_add_states (SlProcess *process, const SlLaneRole *role, char *name, guint32 count)
{
  SlTrace *trace = process->lane.trace;
  SlThread *thread = g_object_new (SL_TYPE_THREAD, NULL);
  const SlItem row_starts[] = { trace->n_items, trace->n_items + count };

  thread->lane.trace = trace;
  thread->lane.parent = &process->lane;
  thread->lane.kind = SL_LANE_STATES;
  thread->lane.role = role;
  thread->lane.name = name;
  thread->process = process;
  thread->index = trace->threads->len;
  thread->rows = (SlRows){ trace->n_items, count, .n_rows = 1,
                           .row_starts = g_memdup2 (row_starts, sizeof row_starts) };

  g_ptr_array_add (process->threads, thread);
  g_ptr_array_add (trace->threads, thread);
  return thread;
}

static SlSpan
make_model (SlBuilder *self, const SlLaneRole *role, const SlStateKind *kinds, guint level)
{
  const SlStateKind *kind = &kinds[level];
  SlTraits traits = { .category = sl_builder_intern (self, role->id),
                      .color = kind->color,
                      .level = (guint16) level };
  guint32 number = sl_interner_add (self->trace->tables.traits, &traits, sizeof traits)->id;

  return (SlSpan){ .traits = number < SL_MAX_TRAITS ? number : 0,
                   .name = sl_builder_intern (self, _ (kind->name)),
                   .parent = SL_NO_ITEM };
}

void
sl_builder_add_states (SlBuilder *self,
                       SlProcess *process,
                       const SlLaneRole *role,
                       const SlStateKind *kinds,
                       SlVector *states)
{
  SlTrace *trace = self->trace;
  SlSpan models[SL_MAX_STATE_KINDS] = { 0 };
  g_auto (SlDrainingArray) stock =
      sl_draining_array_new (states->data, states->len, sizeof (SlState));

  if (states->len == 0 || states->len >= SL_NO_ITEM - trace->n_items)
    {
      sl_vector_clear (states);
      return;
    }
  g_ptr_array_insert (
      process->lane.children, 0,
      sl_process_add_states (process, role, g_strdup (_ (role->title)), (guint32) states->len));
  sl_builder_reserve_spans (self, trace->n_items, trace->n_items + states->len);
  for (gsize i = 0; i < states->len; sl_draining_array_use_up (&stock, i++))
    {
      const SlState *state = &sl_vector_at (states, SlState, i);
      SlSpan *span = &trace->spans[trace->n_items++];

      if (models[state->kind].name == 0)
        models[state->kind] = make_model (self, role, kinds, state->kind);
      *span = models[state->kind];
      span->start = state->range.start;
      span->end = state->range.end;
      span->self = span->end - span->start;
      span->source = state->source;
    }
  sl_vector_release (states, sizeof (SlState));
}

void
sl_builder_take_launches (SlBuilder *self, SlVector *launches)
{
  sl_vector_clear (&self->trace->launches);
  self->trace->launches = *launches;
  *launches = (SlVector){ 0 };
}

void
sl_builder_add_flows (SlBuilder *self, const SlVector *flows)
{
  if (flows->len == 0)
    return;
  sl_vector_append (&self->trace->flows, sizeof (SlFlow), flows->data, flows->len);
  self->trace->counts.flows = self->trace->flows.len;
  sl_builder_sort_flows (self);
}

void
sl_builder_rename (SlBuilder *self, SlItem item, const char *name)
{
  SlSpan *span = &self->trace->spans[item];
  guint32 number = sl_builder_intern (self, name);

  g_hash_table_insert (self->trace->written_names, GUINT_TO_POINTER (number),
                       GUINT_TO_POINTER ((guint32) span->name));
  span->name = number;
}

void
sl_builder_set_family (SlBuilder *self, guint32 name, const char *family)
{
  guint32 number = sl_builder_intern (self, family);

  if (number != name)
    g_hash_table_insert (self->trace->families, GUINT_TO_POINTER (name), GUINT_TO_POINTER (number));
}

void
sl_builder_derive (SlBuilder *self)
{
  for (guint i = 0; self->producers[i] != NULL; i++)
    if (self->producers[i]->derive != NULL &&
        sl_trace_has_producer (self->trace, self->producers[i]))
      self->producers[i]->derive (self);
}
