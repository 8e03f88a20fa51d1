#include <glib/gi18n.h>
#include <math.h>

#include "base/sl-strings.h"
#include "model/builder/sl-builder-private.h"

/* Finds stray times: a vast gap between starts that would squeeze the trace into one pixel. */

#define MIN_GAP_NS G_GINT64_CONSTANT (60000000000)
#define MIN_GAP_RATIO 1000
#define MIN_ITEMS 10

typedef struct
{
  guint64 count;
  SlRange starts;
  gint64 end;       /* of those that do not reach across the gap */
  const char *name; /* these two are of its first item */
  guint64 source;
} Side;

/* Such a gap takes up nearly all of the range, so it holds at least @void_range. */
typedef struct
{
  SlRange void_range;
  Side sides[2];
} Survey;

static gboolean
add_item (Survey *self, SlRange time, const char *name, guint64 source)
{
  Side *side = &self->sides[time.start > self->void_range.start];

  if (time.start > self->void_range.start && time.start < self->void_range.end)
    return FALSE;
  if (time.start < side->starts.start)
    {
      side->name = name;
      side->source = source;
    }
  side->count++;
  sl_range_include (&side->starts, time.start, time.start);
  side->end = MAX (side->end, side == self->sides && time.end > self->void_range.start ? time.start
                                                                                       : time.end);
  return TRUE;
}

static gboolean
survey_trace (Survey *self, SlTrace *trace)
{
  for (const SlSpan *span = trace->spans; span < trace->spans + trace->n_items; span++)
    if (!add_item (self, (SlRange){ span->start, span->end },
                   sl_trace_get_string (trace, span->name), span->source))
      return FALSE;
  for (guint i = 0; i < trace->counters->len; i++)
    {
      const SlCounter *counter = trace->counters->pdata[i];
      const SlSample *samples = counter->samples.data;

      for (gsize k = 0; k < counter->samples.len; k++)
        if (!isnan (samples[k].value) &&
            !add_item (self, (SlRange){ samples[k].time, samples[k].time }, counter->lane.name,
                       samples[k].source))
          return FALSE;
    }
  return TRUE;
}

static void
report (SlTrace *trace, const Side *strays, gboolean are_earlier, gint64 gap)
{
  g_autofree char *count = sl_format_count (strays->count);
  g_autofree char *distance = sl_time_format (trace->axis, gap);
  g_autofree char *name = sl_shorten (strays->name, 60);
  g_autofree char *time = sl_time_format_reading (trace->axis, strays->starts.start);
  /* Translators: an event's name and its time. */
  g_autofree char *excerpt = g_strdup_printf (_ ("“%s” at %s"), name, time);
  g_autofree char *message = g_strdup_printf (
      are_earlier ? ngettext ("%s event lies %s before all the others, perhaps on "
                              "another clock, so the window and pictures open without it",
                              "%s events lie %s before all the others, perhaps on "
                              "another clock, so the window and pictures open without them",
                              strays->count)
                  : ngettext ("%s event lies %s after all the others, perhaps on "
                              "another clock, so the window and pictures open without it",
                              "%s events lie %s after all the others, perhaps on "
                              "another clock, so the window and pictures open without them",
                              strays->count),
      count, distance);

  sl_problems_add (trace->problems, sl_parts_find (trace->parts, strays->source)->document->name,
                   message, &(SlPlace){ .excerpt = excerpt }, 1);
}

void
sl_builder_find_main_range (SlBuilder *self)
{
  SlTrace *trace = self->trace;
  gint64 length = trace->range.end - trace->range.start;
  gint64 most_rest = length / MIN_GAP_RATIO;
  const Side empty = { .starts = SL_RANGE_EMPTY, .end = G_MININT64 };
  Survey survey = { { trace->range.start + most_rest, trace->range.end - most_rest },
                    { empty, empty } };
  SlTimeSum min_gap = sl_axis_convert (MIN_GAP_NS, SL_AXIS_TIME, trace->axis);
  const Side *early = &survey.sides[0];
  const Side *late = &survey.sides[1];
  gboolean is_late;
  gint64 gap;

  trace->main_range = trace->range;
  if (trace->axis == SL_AXIS_CYCLES || length <= min_gap || !survey_trace (&survey, trace) ||
      MIN (early->count, late->count) == 0 || MAX (early->count, late->count) < MIN_ITEMS)
    return;
  gap = late->starts.start - early->starts.end;
  if (gap <= min_gap || gap <= (SlTimeSum) (length - gap) * MIN_GAP_RATIO)
    return;
  is_late = late->count >= early->count;
  trace->main_range = (SlRange){ survey.sides[is_late].starts.start, survey.sides[is_late].end };
  report (trace, &survey.sides[!is_late], is_late, gap);
}
