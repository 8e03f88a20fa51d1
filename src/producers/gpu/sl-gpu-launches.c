#include "base/sl-sort.h"
#include "model/sl-item-set.h"
#include "producers/gpu/sl-gpu.h"
#include "producers/sl-producers.h"

/* Ties work to the call that launched it: by their correlation within a document, or else by the
 * arrow between them. */

/* Several ranks that were saved as one document share ids, and this many are told apart. */
#define MAX_NAMESAKES 4096

typedef struct
{
  gint64 id;
  guint32 part;
  SlItem item;
} Call;

typedef struct
{
  SlTrace *trace;
  const SlSpan *spans;
  const guint8 *categories;
  SlVector calls;
  guint8 *has_arrows; /* by part: some of its work is at the head of one */
  guint n_without_arrows;
  SlItemSet *work;
  guint32 *arrows; /* by work: one more than the first flow to it from a host. Made on demand */
  gboolean has_file_marks;
  gsize correlation_hint;
  gsize call_hint;
} Linker;

static guint32
get_part (const Linker *self, SlItem item)
{
  return sl_parts_find_index (sl_trace_get_parts (self->trace), self->spans[item].source);
}

static gboolean
is_work (SlItem item, gpointer data)
{
  const Linker *self = data;
  SlGpuCategory category = self->categories[self->spans[item].traits];

  return (category == SL_GPU_KERNEL || category == SL_GPU_TRANSFER) &&
         !(self->spans[item].flags & SL_SPAN_INSTANT) &&
         sl_trace_get_producer (self->trace, &self->spans[item]) == &sl_producer_pytorch;
}

static int
compare_calls (gconstpointer a, gconstpointer b)
{
  const Call *one = a;
  const Call *other = b;

  if (one->id != other->id)
    return SL_COMPARE (one->id, other->id);
  return one->part != other->part ? SL_COMPARE (one->part, other->part)
                                  : SL_COMPARE (one->item, other->item);
}

static int
break_tie (gconstpointer a, gconstpointer b, gpointer data)
{
  return compare_calls (a, b);
}

static void
collect_calls (Linker *self)
{
  SlItem n_items = sl_trace_get_first_state (self->trace);
  const SlCorrelation *correlation;

  for (SlItem item = 0; item < n_items; item++)
    if (self->categories[self->spans[item].traits] == SL_GPU_LAUNCH &&
        (correlation = sl_trace_find_correlation (self->trace, item, &self->correlation_hint)) !=
            NULL)
      *sl_vector_push (&self->calls, Call) = (Call){ correlation->id, get_part (self, item), item };
  sl_sort_records (self->calls.data, self->calls.len, sizeof (Call), break_tie);
}

static const char *
get_process_name (const Linker *self, SlItem item)
{
  return sl_process_get_name (sl_thread_get_process (sl_trace_get_thread_of (self->trace, item)));
}

static gboolean
has_file_marks (SlTrace *trace)
{
  const GPtrArray *processes = sl_trace_get_processes (trace);

  for (guint i = 0; i < processes->len; i++)
    if (strstr (sl_process_get_name (processes->pdata[i]), SL_FILE_MARK) != NULL)
      return TRUE;
  return FALSE;
}

static gboolean
are_of_one_file (const Linker *self, SlItem one, SlItem other)
{
  return !self->has_file_marks ||
         g_strcmp0 (g_strrstr (get_process_name (self, one), SL_FILE_MARK),
                    g_strrstr (get_process_name (self, other), SL_FILE_MARK)) == 0;
}

static SlItem
find_call (Linker *self, SlItem work)
{
  const SlCorrelation *correlation =
      self->calls.len > 0 ? sl_trace_find_correlation (self->trace, work, &self->correlation_hint)
                          : NULL;
  const Call *calls = self->calls.data;
  gsize low;
  Call wanted;

  if (correlation == NULL)
    return SL_NO_ITEM;
  wanted = (Call){ correlation->id, get_part (self, work), 0 };
  low = self->call_hint = sl_count_before (&wanted, calls, self->calls.len, sizeof wanted,
                                           compare_calls, self->call_hint);
  for (gsize i = low; i < MIN (self->calls.len, low + MAX_NAMESAKES) && calls[i].id == wanted.id &&
                      calls[i].part == wanted.part;
       i++)
    if (are_of_one_file (self, work, calls[i].item))
      return calls[i].item;
  return SL_NO_ITEM;
}

static gboolean
launches_work (const Linker *self, const SlFlow *flow)
{
  return sl_item_set_has (self->work, flow->to) && !sl_item_set_has (self->work, flow->from);
}

static void
find_parts_with_arrows (Linker *self)
{
  gsize count;
  const SlFlow *flows = sl_trace_get_flows (self->trace, &count);

  for (gsize i = 0; i < count && self->n_without_arrows > 0; i++)
    if (launches_work (self, &flows[i]))
      {
        guint8 *has_arrows = &self->has_arrows[get_part (self, flows[i].to)];

        self->n_without_arrows -= !*has_arrows;
        *has_arrows = TRUE;
      }
}

static const SlFlow *
find_arrow (Linker *self, SlItem work)
{
  gsize count;
  const SlFlow *flows = sl_trace_get_flows (self->trace, &count);

  if (self->arrows == NULL)
    {
      self->arrows = g_new0 (guint32, self->work->n_items);
      for (gsize i = count; i-- > 0;)
        if (launches_work (self, &flows[i]))
          self->arrows[flows[i].to] = (guint32) i + 1;
    }
  return self->arrows[work] != 0 ? &flows[self->arrows[work] - 1] : NULL;
}

static SlFlow
make_arrow (const Linker *self, SlItem call, SlItem work)
{
  const SlSpan *from = &self->spans[call];
  const SlSpan *to = &self->spans[work];

  return (SlFlow){
    MIN (from->start, to->start), to->start, call, work, from->name, from->source, to->source
  };
}

void
sl_gpu_link_launches (SlBuilder *builder, const guint8 *categories)
{
  SlTrace *trace = sl_builder_get_trace (builder);
  g_autofree guint8 *has_arrows = g_new0 (guint8, sl_trace_get_parts (trace)->len);
  Linker self = { trace,
                  sl_trace_get_spans (trace),
                  categories,
                  .has_arrows = has_arrows,
                  .n_without_arrows = sl_trace_get_parts (trace)->len,
                  .has_file_marks = has_file_marks (trace) };
  gboolean wants_launches = sl_builder_wants_states (builder);
  SlItem n_items = sl_trace_get_first_state (trace);
  g_autoptr (SlItemSet) work_items = self.work = sl_item_set_new_where (n_items, is_work, &self);
  g_auto (SlVector) launches = { 0 };
  g_auto (SlVector) flows = { 0 };

  find_parts_with_arrows (&self);
  if (!wants_launches && self.n_without_arrows == 0)
    return;
  collect_calls (&self);
  for (SlItem work = 0; work < n_items; work++)
    if (sl_item_set_has (work_items, work))
      {
        SlItem call = find_call (&self, work);
        const SlFlow *arrow =
            call == SL_NO_ITEM && wants_launches ? find_arrow (&self, work) : NULL;

        if (call != SL_NO_ITEM)
          *sl_vector_push (&launches, SlLaunch) = (SlLaunch){ work, call, self.spans[call].start };
        else if (arrow != NULL)
          *sl_vector_push (&launches, SlLaunch) = (SlLaunch){ work, arrow->from, arrow->start };
        if (call != SL_NO_ITEM && !has_arrows[get_part (&self, work)])
          *sl_vector_push (&flows, SlFlow) = make_arrow (&self, call, work);
      }
  sl_vector_release (&self.calls, sizeof (Call));
  g_free (self.arrows);
  sl_builder_take_launches (builder, &launches);
  sl_builder_add_flows (builder, &flows);
}
