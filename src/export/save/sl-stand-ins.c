#include "export/save/sl-stand-ins.h"

#include "base/sl-decimal.h"

typedef struct
{
  guint64 first_tid; /* above the trace's largest id */
  SlItem *roots;
  gboolean is_async;
} Lane;

struct _SlStandIns
{
  SlTrace *trace;
  __int128_t largest_id;
  Lane *lanes; /* by thread */
  GString *text;
};

static void
survey (SlTrace *trace, SlThread *thread, Lane *lane)
{
  const SlSpan *spans = sl_trace_get_spans (trace);
  const SlRows *rows = sl_thread_get_rows (thread);

  lane->is_async = TRUE;
  lane->roots = g_new (SlItem, rows->n_intervals + 1);
  for (SlItem item = rows->first; item < rows->first + rows->n_intervals; item++)
    {
      SlItem parent = spans[item].parent;

      lane->roots[item - rows->first] =
          parent != SL_NO_ITEM ? lane->roots[parent - rows->first] : item;
      lane->is_async &=
          parent != SL_NO_ITEM ||
          g_str_equal (sl_trace_get_string (trace, spans[item].name), sl_thread_get_name (thread));
    }
}

SlStandIns *
sl_stand_ins_new (SlTrace *trace)
{
  const GPtrArray *threads = sl_trace_get_threads (trace);
  SlStandIns *self = g_new (SlStandIns, 1);
  guint64 next = 1;

  *self = (SlStandIns){ trace, sl_trace_find_largest_id (trace), g_new0 (Lane, threads->len),
                        g_string_new (NULL) };
  for (guint i = 0; i < threads->len; i++)
    if (sl_thread_is_async (threads->pdata[i]))
      {
        self->lanes[i].first_tid = next;
        next += MAX (sl_thread_get_rows (threads->pdata[i])->n_rows, 1);
        survey (trace, threads->pdata[i], &self->lanes[i]);
      }
  return self;
}

void
sl_stand_ins_free (SlStandIns *self)
{
  for (guint i = 0; i < sl_trace_get_threads (self->trace)->len; i++)
    g_free (self->lanes[i].roots);
  g_free (self->lanes);
  g_string_free (self->text, TRUE);
  g_free (self);
}

SlStandIn
sl_stand_ins_find (SlStandIns *self, SlItem item)
{
  SlThread *thread = sl_trace_get_thread_of (self->trace, item);
  const SlRows *rows = sl_thread_get_rows (thread);
  const Lane *lane = &self->lanes[sl_thread_get_index (thread)];
  gboolean is_interval = item < rows->first + rows->n_intervals;
  SlStandIn found = { .is_async = lane->is_async && is_interval,
                      .root = is_interval ? lane->roots[item - rows->first] : item };

  sl_decimal_write (g_string_truncate (self->text, 0),
                    self->largest_id + lane->first_tid +
                        (is_interval ? sl_rows_locate (rows, found.root) : 0),
                    0);
  g_strlcpy (found.tid, self->text->str, sizeof found.tid);
  return found;
}
