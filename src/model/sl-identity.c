#include "model/sl-identity.h"

static const char *
get_name (SlTrace *trace, SlSelection selection)
{
  return selection.counter != NULL
             ? sl_counter_get_name (selection.counter)
             : sl_trace_get_string (trace, sl_trace_get_spans (trace)[selection.item].name);
}

SlIdentity
sl_identity_of (SlTrace *trace, SlSelection selection)
{
  const GPtrArray *parts = sl_trace_get_parts (trace);
  gsize count;
  guint64 source = selection.counter != NULL
                       ? sl_counter_get_samples (selection.counter, &count)[selection.sample].source
                       : sl_trace_get_spans (trace)[selection.item].source;
  guint document = sl_parts_find_index (parts, source);

  return (SlIdentity){ document, source - ((const SlPart *) parts->pdata[document])->source,
                       sl_lane_dup_key (sl_selection_get_lane (trace, selection)),
                       g_strdup (get_name (trace, selection)) };
}

void
sl_identity_clear (SlIdentity *self)
{
  g_clear_pointer (&self->lane, g_free);
  g_clear_pointer (&self->name, g_free);
}

static gpointer
find_lane (const GPtrArray *lanes, const char *wanted)
{
  for (guint i = 0; i < lanes->len; i++)
    {
      g_autofree char *key = sl_lane_dup_key (lanes->pdata[i]);

      if (g_str_equal (key, wanted))
        return lanes->pdata[i];
    }
  return NULL;
}

static SlSelection
find_event (SlTrace *trace, const char *key, guint64 source, const char *name)
{
  SlThread *thread = find_lane (sl_trace_get_threads (trace), key);
  SlCounter *counter = find_lane (sl_trace_get_counters (trace), key);
  const SlRows *rows = thread != NULL ? sl_thread_get_rows (thread) : &(SlRows){ 0 };
  const SlSpan *spans = sl_trace_get_spans (trace);
  gsize count = 0;
  const SlSample *samples = counter != NULL ? sl_counter_get_samples (counter, &count) : NULL;

  for (SlItem item = rows->first; item < rows->first + rows->n_intervals + rows->n_instants; item++)
    if (spans[item].source == source &&
        g_str_equal (sl_trace_get_string (trace, spans[item].name), name))
      return (SlSelection){ .item = item };
  for (gsize i = 0; i < count; i++)
    if (samples[i].source == source)
      return (SlSelection){ SL_NO_ITEM, counter, i };
  return SL_NO_SELECTION;
}

SlSelection
sl_identity_find (const SlIdentity *self, SlTrace *trace)
{
  const GPtrArray *parts = sl_trace_get_parts (trace);
  const SlPart *part = self->document < parts->len ? parts->pdata[self->document] : NULL;
  SlSelection found = part != NULL && self->offset < part->length
                          ? find_event (trace, self->lane, part->source + self->offset, self->name)
                          : SL_NO_SELECTION;

  return !sl_selection_is_empty (found) && g_str_equal (get_name (trace, found), self->name)
             ? found
             : SL_NO_SELECTION;
}
