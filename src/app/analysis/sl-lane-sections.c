#include "app/analysis/sl-lane-sections.h"

#include "analysis/sl-advice.h"
#include "app/analysis/sl-data-table.h"
#include "app/sl-describe.h"

#define START_WIDTH 170

typedef struct
{
  SlExamination *examination;
  SlView *view;
  SlTrace *trace;
  SlAxis axis;
} Context;

typedef struct
{
  const SlKernel *kernel;
  SlSignal signal;
} SignalRow;

static void
context_free (gpointer data)
{
  Context *self = data;

  sl_examination_unref (self->examination);
  g_object_unref (self->view);
  g_free (self);
}

static GtkWidget *
make_table (const SlDataTableType *type,
            const GArray *rows,
            SlExamination *examination,
            SlView *view)
{
  SlTrace *trace = examination->use->trace;
  Context *context = g_new (Context, 1);

  *context = (Context){ sl_examination_ref (examination), g_object_ref (view), trace,
                        sl_trace_get_axis (trace) };
  return sl_data_table_new (type, rows, context, context_free);
}

static SlValue
name_lane (const Context *self, SlThread *thread)
{
  return (SlValue){ 0, sl_lane_dup_title (self->trace, thread) };
}

static SlValue
get_lane_value (gpointer context, gconstpointer row, guint column)
{
  const Context *self = context;
  const SlBusyLane *lane = row;
  SlRange range = self->examination->use->range;

  if (column == 0)
    return sl_value_time (self->axis, lane->busy);
  return column == 1 ? sl_value_share (lane->busy, range.end - range.start)
                     : name_lane (self, lane->thread);
}

static SlValue
get_gap_value (gpointer context, gconstpointer row, guint column)
{
  const Context *self = context;
  const SlGap *gap = row;

  if (column == 0)
    return sl_value_time (self->axis, gap->range.end - gap->range.start);
  if (column == 1)
    return (SlValue){ (double) (gap->range.start - self->examination->use->range.start),
                      sl_describe_time (self->trace, gap->range.start) };
  return name_lane (self, gap->thread);
}

/* Selecting the interval that ends the gap brings its lane into view. */
static void
show_gap (gpointer context, gconstpointer row)
{
  const Context *self = context;
  const SlGap *gap = row;
  SlItem first;
  SlItem last;

  sl_lane_get_row_items (sl_thread_get_lane (gap->thread), 0, &first, &last);
  first = sl_spans_find (sl_trace_get_spans (self->trace), first, last, gap->range.end);
  if (first < last)
    sl_view_reveal_item (self->view, first, SL_REVEAL_PAN);
  sl_view_fit (self->view, gap->range);
}

static SlValue
get_overlap_value (gpointer context, gconstpointer row, guint column)
{
  const Context *self = context;
  const SlOverlap *overlap = row;

  if (column < 2)
    return column == 0 ? sl_value_time (self->axis, overlap->both)
                       : sl_value_share (overlap->both, overlap->one.busy);
  return name_lane (self, column == 2 ? overlap->one.thread : overlap->other.thread);
}

void
sl_lane_sections_put (SlSections *sections, SlExamination *examination, SlView *view)
{
  static const SlTableColumn lane_columns[] = {
    { N_ ("Busy"), SL_COLUMN_FIGURE, SL_WIDE_FIGURE_WIDTH },
    { N_ ("Utilization"), SL_COLUMN_FIGURE, SL_WIDE_FIGURE_WIDTH },
    { N_ ("Lane"), SL_COLUMN_PATH, SL_NAME_WIDTH },
  };
  static const SlTableColumn gap_columns[] = {
    { N_ ("Idle"), SL_COLUMN_FIGURE, SL_WIDE_FIGURE_WIDTH },
    { N_ ("Start"), SL_COLUMN_FIGURE, START_WIDTH },
    { N_ ("Lane"), SL_COLUMN_PATH, SL_NAME_WIDTH },
  };
  static const SlTableColumn overlap_columns[] = {
    { N_ ("Both busy"), SL_COLUMN_FIGURE, SL_WIDE_FIGURE_WIDTH },
    /* Translators: a column: the share of a lane's busy time during which the other lane is busy
       too. */
    { N_ ("Hidden"), SL_COLUMN_FIGURE, SL_FIGURE_WIDTH },
    { N_ ("Lane"), SL_COLUMN_PATH, SL_NAME_WIDTH },
    /* Translators: a column: the other lane, whose work hides that of the first. */
    { N_ ("Behind"), SL_COLUMN_PATH, SL_NAME_WIDTH },
  };
  static const SlDataTableType lanes = { N_ ("Lanes"),   lane_columns, 3,   0,
                                         get_lane_value, NULL,         NULL };
  static const SlDataTableType gaps = { N_ ("Idle gaps"), gap_columns, 3,       0,
                                        get_gap_value,    show_gap,    show_gap };
  static const SlDataTableType overlaps = {
    N_ ("Overlaps"), overlap_columns, 4, 0, get_overlap_value, NULL, NULL
  };
  g_autoptr (GArray) ranked = sl_lane_use_dup_ranked (examination->use);
  g_autofree char *advice =
      g_strjoin (" ", _ (SL_ADVICE_OVERLAPS),
                 _ ("To choose lanes, filter or hide them in the timeline."), NULL);

  sl_sections_put_advised (sections, "lanes", _ (lanes.name), _ (SL_ADVICE_LANES),
                           make_table (&lanes, ranked, examination, view));
  sl_sections_put_advised (sections, "gaps", _ (gaps.name), _ (SL_ADVICE_GAPS),
                           make_table (&gaps, examination->use->gaps, examination, view));
  sl_sections_put_advised (sections, "overlaps", _ (overlaps.name), advice,
                           make_table (&overlaps, examination->overlaps, examination, view));
}

static SlValue
get_kernel_value (gpointer context, gconstpointer row, guint column)
{
  const SlKernel *kernel = row;
  const gint64 times[] = { kernel->first, kernel->min, kernel->mean, kernel->max };

  if (column == 0)
    return sl_value_count (kernel->count);
  return column <= G_N_ELEMENTS (times)
             ? sl_value_time (((Context *) context)->axis, times[column - 1])
             : sl_value_text (sl_process_get_name (kernel->process));
}

static void
show_slowest_call (gpointer context, gconstpointer row)
{
  sl_view_fit (((Context *) context)->view, ((const SlKernel *) row)->slowest);
}

static SlValue
get_signal_value (gpointer context, gconstpointer data, guint column)
{
  const SignalRow *row = data;

  if (column < 2)
    return column == 0 ? sl_value_time (((Context *) context)->axis, row->signal.time)
                       : sl_value_share (row->signal.time, row->kernel->total);
  return sl_value_text (column == 2 ? sl_thread_get_name (row->signal.thread)
                                    : sl_process_get_name (row->kernel->process));
}

static GArray *
dup_signal_rows (const GArray *kernels)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (SignalRow));

  for (guint i = 0; i < kernels->len; i++)
    {
      const SlKernel *kernel = &g_array_index (kernels, SlKernel, i);

      for (guint k = 0; k < kernel->signals->len; k++)
        g_array_append_vals (
            rows, &(SignalRow){ kernel, g_array_index (kernel->signals, SlSignal, k) }, 1);
    }
  return rows;
}

void
sl_kernel_sections_put (SlSections *sections, SlExamination *examination, SlView *view)
{
  static const SlTableColumn kernel_columns[] = {
    { N_ ("Calls"), SL_COLUMN_FIGURE, SL_FIGURE_WIDTH },
    /* Translators: a column: the duration of a kernel's first call. */
    { N_ ("First"), SL_COLUMN_FIGURE, SL_FIGURE_WIDTH },
    { N_ ("Min"), SL_COLUMN_FIGURE, SL_FIGURE_WIDTH },
    { N_ ("Mean"), SL_COLUMN_FIGURE, SL_FIGURE_WIDTH },
    { N_ ("Max"), SL_COLUMN_FIGURE, SL_FIGURE_WIDTH },
    { N_ ("Tile"), SL_COLUMN_PATH, SL_NAME_WIDTH },
  };
  static const SlTableColumn signal_columns[] = {
    /* Translators: a column: for how long a signal is on. */
    { N_ ("Raised"), SL_COLUMN_FIGURE, SL_WIDE_FIGURE_WIDTH },
    { N_ ("Share"), SL_COLUMN_FIGURE, SL_FIGURE_WIDTH },
    { N_ ("Signal"), SL_COLUMN_TEXT, SL_NAME_WIDTH },
    { N_ ("Tile"), SL_COLUMN_PATH, SL_NAME_WIDTH },
  };
  static const SlDataTableType kernels = {
    N_ ("Kernel calls"), kernel_columns, 6, 5, get_kernel_value, NULL, show_slowest_call
  };
  static const SlDataTableType signals = { N_ ("Signals"),   signal_columns, 4,   3,
                                           get_signal_value, NULL,           NULL };
  g_autoptr (GArray) signal_rows = dup_signal_rows (examination->kernels);

  sl_sections_put_advised (sections, "kernels", _ (kernels.name), _ (SL_ADVICE_KERNELS),
                           make_table (&kernels, examination->kernels, examination, view));
  sl_sections_put_advised (sections, "signals", _ (signals.name), _ (SL_ADVICE_SIGNALS),
                           make_table (&signals, signal_rows, examination, view));
}
