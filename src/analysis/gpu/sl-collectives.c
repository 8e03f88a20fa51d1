#include "analysis/gpu/sl-gpu-run.h"
#include "base/sl-sort.h"

/* A file may hold any subset of a rank's collectives, so they cannot be matched by counting. But a
 * collective ends at about the same time on every rank. */

/* How far the ends may be apart: this much of the shortest, or so many nanoseconds. */
#define SLACK_DIVISOR 20
#define MIN_SLACK 20000

typedef struct
{
  SlRange range;
  const char *name;
  const char *peers;
  guint device;
  SlItem item;
} Part;

static int
compare_kinds (const Part *one, const Part *other)
{
  int order = strcmp (one->peers, other->peers);

  return order != 0 ? order : strcmp (one->name, other->name);
}

static int
compare_parts (gconstpointer a, gconstpointer b)
{
  int order = compare_kinds (a, b);

  return order != 0 ? order
                    : SL_COMPARE (((const Part *) a)->range.end, ((const Part *) b)->range.end);
}

static GArray *
list_parts (const SlGpuRun *run)
{
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (Part));

  for (guint i = 0; i < run->devices->len; i++)
    for (gsize k = 0; k < sl_gpu_run_get_device (run, i)->work.len; k++)
      {
        const SlWork *work = &sl_vector_at (&sl_gpu_run_get_device (run, i)->work, SlWork, k);
        const SlSpan *span = &sl_trace_get_spans (run->trace)[work->item];
        const SlCorrelation *ties;

        if (work->kind != SL_WORK_COMMUNICATION || !sl_range_contains (run->scope.range, span->end))
          continue;
        ties = sl_trace_find_correlation (run->trace, work->item, &(gsize){ 0 });
        g_array_append_vals (
            parts,
            &(Part){ work->range, sl_trace_get_string (run->trace, span->name),
                     sl_trace_get_string (run->trace, ties != NULL ? ties->peers : 0), i,
                     work->item },
            1);
      }
  g_array_sort (parts, compare_parts);
  return parts;
}

/* How many from @first on are one collective. @met has the last of those that each device was in.
 */
static guint
count_matching (const Part *first, const Part *end, const Part **met, gint64 min_slack)
{
  gint64 shortest = G_MAXINT64;
  const Part *part = first;

  for (; part < end && met[part->device] != first && compare_kinds (first, part) == 0; part++)
    {
      shortest = MIN (shortest, part->range.end - part->range.start);
      if (part->range.start > first->range.end ||
          part->range.end - first->range.end > MAX (shortest / SLACK_DIVISOR, min_slack))
        break;
      met[part->device] = first;
    }
  return (guint) (part - first);
}

static SlCollective
settle (const Part *parts, guint count, SlArrivals *arrivals)
{
  const Part *last = parts;
  gint64 first = parts->range.start;

  for (const Part *part = parts; part < parts + count; part++)
    {
      last = part->range.start > last->range.start ? part : last;
      first = MIN (first, part->range.start);
    }
  for (const Part *part = parts; part < parts + count; part++)
    {
      arrivals[part->device].n_matched++;
      arrivals[part->device].waited += last->range.start - part->range.start;
    }
  arrivals[last->device].n_last += last->range.start > first;
  arrivals[last->device].delay += last->range.start - first;
  return (SlCollective){ last->device, last->item, { first, last->range.start }, count };
}

static int
longer_wait_first (gconstpointer a, gconstpointer b)
{
  SlRange one = ((const SlCollective *) a)->waiting;
  SlRange other = ((const SlCollective *) b)->waiting;

  return SL_COMPARE (other.end - other.start, one.end - one.start);
}

GArray *
sl_gpu_match_collectives (const SlGpuRun *run, GArray **arrivals)
{
  g_autoptr (GArray) parts = list_parts (run);
  g_autofree const Part **met = g_new0 (const Part *, run->devices->len);
  GArray *collectives = g_array_new (FALSE, FALSE, sizeof (SlCollective));
  gint64 min_slack =
      (gint64) sl_axis_convert (MIN_SLACK, SL_AXIS_TIME, sl_trace_get_axis (run->trace));

  *arrivals = g_array_new (FALSE, FALSE, sizeof (SlArrivals));
  for (guint i = 0; i < run->devices->len; i++)
    g_array_append_vals (*arrivals, &(SlArrivals){ .device = i }, 1);
  for (guint i = 0, count; i < parts->len; i += count)
    {
      const Part *first = &g_array_index (parts, Part, i);
      SlCollective collective;

      count = count_matching (first, first + (parts->len - i), met, min_slack);
      if (count == 1)
        {
          g_array_index (*arrivals, SlArrivals, first->device).n_unmatched++;
          continue;
        }
      collective = settle (first, count, (gpointer) (*arrivals)->data);
      g_array_append_val (collectives, collective);
    }
  g_array_sort (collectives, longer_wait_first);
  return collectives;
}
