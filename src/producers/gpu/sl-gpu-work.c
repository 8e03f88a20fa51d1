#include <glib/gi18n.h>

#include "base/sl-sort.h"
#include "producers/gpu/sl-gpu.h"
#include "producers/sl-producers.h"

/* A device's work, the gaps in it, and the strip that shows both. */

static SlWorkKind
classify_kernel (const char *name)
{
  return strcasestr (name, "nccl") != NULL || strcasestr (name, "rccl") != NULL
             ? SL_WORK_COMMUNICATION
             : SL_WORK_COMPUTE;
}

/* @kinds remembers one more than the kind of each name. */
static SlWorkKind
get_kernel_kind (SlTrace *trace, guint32 name, GHashTable *kinds)
{
  guint known = GPOINTER_TO_UINT (g_hash_table_lookup (kinds, GUINT_TO_POINTER (name)));

  if (known == 0)
    {
      known = classify_kernel (sl_trace_get_string (trace, name)) + 1;
      g_hash_table_insert (kinds, GUINT_TO_POINTER (name), GUINT_TO_POINTER (known));
    }
  return known - 1;
}

static void
add_work (SlTrace *trace,
          const guint8 *categories,
          const SlRows *rows,
          GHashTable *kinds,
          SlVector *work)
{
  const SlSpan *spans = sl_trace_get_spans (trace);
  gsize hint = 0;

  for (SlItem item = rows->first; item < rows->first + rows->n_intervals; item++)
    {
      const SlSpan *span = &spans[item];
      SlGpuCategory category = categories[span->traits];

      if ((category == SL_GPU_KERNEL || category == SL_GPU_TRANSFER) &&
          sl_trace_get_producer (trace, span) == &sl_producer_pytorch)
        *sl_vector_push (work, SlWork) =
            (SlWork){ { span->start, span->end },
                      sl_trace_find_launch (trace, item, &hint),
                      item,
                      category == SL_GPU_KERNEL ? get_kernel_kind (trace, span->name, kinds)
                                                : SL_WORK_MEMORY };
    }
}

/* Of work that starts together, that which was launched first could have ended the gap. */
static int
launched_first (gconstpointer a, gconstpointer b, gpointer data)
{
  const SlWork *one = a;
  const SlWork *other = b;
  int order = SL_COMPARE (one->launch != NULL ? one->launch->time : G_MAXINT64,
                          other->launch != NULL ? other->launch->time : G_MAXINT64);

  return order != 0 ? order : SL_COMPARE (one->item, other->item);
}

SlVector
sl_gpu_list_work (SlTrace *trace, const guint8 *categories, SlProcess *process)
{
  const GPtrArray *threads = sl_process_get_threads (process);
  g_autoptr (GHashTable) kinds = g_hash_table_new (NULL, NULL);
  SlVector work = { 0 };

  for (guint i = 0; i < threads->len; i++)
    if (sl_lane_holds_work (threads->pdata[i]))
      add_work (trace, categories, sl_thread_get_rows (threads->pdata[i]), kinds, &work);
  sl_sort_records (work.data, work.len, sizeof (SlWork), launched_first);
  return work;
}

SlVector
sl_gpu_list_gaps (const SlVector *work)
{
  SlVector gaps = { 0 };
  gint64 busy_until = G_MININT64;

  for (gsize i = 0; i < work->len; i++)
    {
      const SlWork *next = &sl_vector_at (work, SlWork, i);
      SlRange gap = { busy_until, next->range.start };

      if (i > 0 && gap.start < gap.end)
        *sl_vector_push (&gaps, SlIdleGap) = (SlIdleGap){
          gap, next->launch != NULL ? CLAMP (next->launch->time, gap.start, gap.end) : gap.start,
          next
        };
      busy_until = MAX (busy_until, next->range.end);
    }
  return gaps;
}

typedef enum
{
  COMPUTE,
  HIDDEN_COMMUNICATION,
  EXPOSED_COMMUNICATION,
  MEMORY,
  WAITING_FOR_HOST,
  IDLE,
} State;

static const SlStateKind state_kinds[] = {
  [COMPUTE] = { N_ ("Compute"), 0xff1fa463 },
  [HIDDEN_COMMUNICATION] = { N_ ("Compute and communication"), 0xff8fbf3a },
  [EXPOSED_COMMUNICATION] = { N_ ("Exposed communication"), 0xffe03a3a },
  [MEMORY] = { N_ ("Memory"), 0xff2f74d0 },
  [WAITING_FOR_HOST] = { N_ ("Waiting for the host"), 0xfff6d88a },
  [IDLE] = { N_ ("Idle"), 0xffc4c4cc },
};

typedef struct
{
  SlVector states;
  gint64 now;
  gint64 until[SL_N_WORK_KINDS];
  guint64 source; /* of the latest work */
} Strip;

static void
extend (Strip *self, State state, gint64 end)
{
  SlState *last = self->states.len > 0 ? &sl_vector_last (&self->states, SlState) : NULL;

  if (end <= self->now)
    return;
  if (last != NULL && last->kind == state)
    last->range.end = end;
  else
    *sl_vector_push (&self->states, SlState) = (SlState){ { self->now, end }, self->source, state };
  self->now = end;
}

/* Goes on to @limit, or to where the work so far ends. */
static void
advance (Strip *self, gint64 limit)
{
  const gint64 *until = self->until;

  extend (self, HIDDEN_COMMUNICATION,
          MIN (limit, MIN (until[SL_WORK_COMPUTE], until[SL_WORK_COMMUNICATION])));
  extend (self, COMPUTE, MIN (limit, until[SL_WORK_COMPUTE]));
  extend (self, EXPOSED_COMMUNICATION, MIN (limit, until[SL_WORK_COMMUNICATION]));
  extend (self, MEMORY, MIN (limit, until[SL_WORK_MEMORY]));
}

void
sl_gpu_add_strip (SlBuilder *builder, const guint8 *categories, SlProcess *process)
{
  static const SlLaneRole role = { "gpu_state", .title = N_ ("GPU state") };
  SlTrace *trace = sl_builder_get_trace (builder);
  SlVector work = sl_gpu_list_work (trace, categories, process);
  SlVector gaps = sl_gpu_list_gaps (&work);
  Strip self = { .until = { G_MININT64, G_MININT64, G_MININT64 } };
  gsize n_gaps = 0;

  for (gsize i = 0; i < work.len; i++)
    {
      const SlWork *next = &sl_vector_at (&work, SlWork, i);

      self.now = i == 0 ? next->range.start : self.now;
      advance (&self, next->range.start);
      self.source = sl_trace_get_spans (trace)[next->item].source;
      if (n_gaps < gaps.len && sl_vector_at (&gaps, SlIdleGap, n_gaps).next == next)
        {
          extend (&self, WAITING_FOR_HOST, sl_vector_at (&gaps, SlIdleGap, n_gaps++).launched);
          extend (&self, IDLE, next->range.start);
        }
      self.until[next->kind] = MAX (self.until[next->kind], next->range.end);
    }
  advance (&self, G_MAXINT64);
  sl_vector_release (&gaps, sizeof (SlIdleGap));
  sl_vector_release (&work, sizeof (SlWork));
  sl_builder_add_states (builder, process, &role, state_kinds, &self.states);
}
