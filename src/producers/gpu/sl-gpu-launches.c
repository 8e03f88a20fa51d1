#include "base/sl-sort.h"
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
} Linker;

static guint32
get_part (const Linker *self, SlItem item)
{
  return sl_parts_find_index (sl_trace_get_parts (self->trace), self->spans[item].source);
}

static gboolean
is_work (const Linker *self, SlItem item)
{
  SlGpuCategory category = self->categories[self->spans[item].traits];

  return (category == SL_GPU_KERNEL || category == SL_GPU_TRANSFER) &&
         !(self->spans[item].flags & SL_SPAN_INSTANT) &&
         sl_trace_get_producer (self->trace, &self->spans[item]) == &sl_producer_pytorch;
}

static int
compare_calls (gconstpointer a, gconstpointer b, gpointer data)
{
  const Call *one = a;
  const Call *other = b;

  if (one->id != other->id)
    return SL_COMPARE (one->id, other->id);
  return one->part != other->part ? SL_COMPARE (one->part, other->part)
                                  : SL_COMPARE (one->item, other->item);
}

static void
collect_calls (Linker *self)
{
  const SlCorrelation *correlation;

  for (SlItem item = 0; item < sl_trace_get_first_state (self->trace); item++)
    if (self->categories[self->spans[item].traits] == SL_GPU_LAUNCH &&
        (correlation = sl_trace_find_correlation (self->trace, item)) != NULL)
      *sl_vector_push (&self->calls, Call) = (Call){ correlation->id, get_part (self, item), item };
  sl_sort_records (self->calls.data, self->calls.len, sizeof (Call), compare_calls);
}

static const char *
get_process_name (const Linker *self, SlItem item)
{
  return sl_process_get_name (sl_thread_get_process (sl_trace_get_thread_of (self->trace, item)));
}

static gboolean
are_of_one_file (const Linker *self, SlItem one, SlItem other)
{
  return g_strcmp0 (g_strrstr (get_process_name (self, one), SL_FILE_MARK),
                    g_strrstr (get_process_name (self, other), SL_FILE_MARK)) == 0;
}

static SlItem
find_call (const Linker *self, SlItem work)
{
  const SlCorrelation *correlation =
      self->calls.len > 0 ? sl_trace_find_correlation (self->trace, work) : NULL;
  const Call *calls = self->calls.data;
  gsize low = 0;
  Call wanted;

  if (correlation == NULL)
    return SL_NO_ITEM;
  wanted = (Call){ correlation->id, get_part (self, work), 0 };
  for (gsize high = self->calls.len; low < high;)
    {
      gsize middle = low + (high - low) / 2;

      if (compare_calls (&calls[middle], &wanted, NULL) < 0)
        low = middle + 1;
      else
        high = middle;
    }
  for (gsize i = low; i < MIN (self->calls.len, low + MAX_NAMESAKES) && calls[i].id == wanted.id &&
                      calls[i].part == wanted.part;
       i++)
    if (are_of_one_file (self, work, calls[i].item))
      return calls[i].item;
  return SL_NO_ITEM;
}

/* From work to the first SlFlow that leads to it from a host. */
static GHashTable *
index_arrows (Linker *self, gboolean is_wanted)
{
  GHashTable *arrows = g_hash_table_new (NULL, NULL);
  gsize count;
  const SlFlow *flows = sl_trace_get_flows (self->trace, &count);

  for (gsize i = count; i-- > 0 && (is_wanted || self->n_without_arrows > 0);)
    if (is_work (self, flows[i].to) && !is_work (self, flows[i].from))
      {
        guint8 *has_arrows = &self->has_arrows[get_part (self, flows[i].to)];

        self->n_without_arrows -= !*has_arrows;
        *has_arrows = TRUE;
        if (is_wanted)
          g_hash_table_insert (arrows, GUINT_TO_POINTER (flows[i].to), (gpointer) &flows[i]);
      }
  return arrows;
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
  Linker self = { trace, sl_trace_get_spans (trace), categories, .has_arrows = has_arrows,
                  .n_without_arrows = sl_trace_get_parts (trace)->len };
  gboolean wants_launches = sl_builder_wants_states (builder);
  g_autoptr (GHashTable) arrows = index_arrows (&self, wants_launches);
  g_auto (SlVector) launches = { 0 };
  g_auto (SlVector) flows = { 0 };

  if (!wants_launches && self.n_without_arrows == 0)
    return;
  collect_calls (&self);
  for (SlItem work = 0; work < sl_trace_get_first_state (trace); work++)
    if (is_work (&self, work))
      {
        SlItem call = find_call (&self, work);
        const SlFlow *arrow =
            call == SL_NO_ITEM ? g_hash_table_lookup (arrows, GUINT_TO_POINTER (work)) : NULL;

        if (call != SL_NO_ITEM)
          *sl_vector_push (&launches, SlLaunch) = (SlLaunch){ work, call, self.spans[call].start };
        else if (arrow != NULL)
          *sl_vector_push (&launches, SlLaunch) = (SlLaunch){ work, arrow->from, arrow->start };
        if (call != SL_NO_ITEM && !has_arrows[get_part (&self, work)])
          *sl_vector_push (&flows, SlFlow) = make_arrow (&self, call, work);
      }
  sl_vector_clear (&self.calls);
  sl_builder_take_launches (builder, &launches);
  sl_builder_add_flows (builder, &flows);
}
