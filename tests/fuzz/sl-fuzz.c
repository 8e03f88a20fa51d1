#include "fuzz/sl-fuzz.h"

#include <glib/gstdio.h>

#include "analysis/sl-statistics.h"
#include "chart/sl-figure.h"
#include "export/sl-save.h"
#include "readers/kernel/sl-kernel.h"
#include "readers/perfetto/sl-perfetto.h"
#include "readers/trace-event/sl-trace-json.h"

/* Painting takes far longer than all else, so the fuzzer paints only some of its inputs. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#define PAINT_ONE_IN 8
#else
#define PAINT_ONE_IN 1
#endif

static void
check_spans (SlTrace *trace)
{
  const SlSpan *spans = sl_trace_get_spans (trace);
  SlRange range = sl_trace_get_range (trace);

  for (SlItem item = 0; item < sl_trace_get_n_items (trace); item++)
    {
      const SlSpan *span = &spans[item];

      g_assert_true (range.start <= span->start && span->start <= span->end);
      g_assert_true (span->end <= range.end);
      g_assert_true (span->self >= 0 && span->self <= span->end - span->start);
      g_assert_true (span->parent == SL_NO_ITEM || span->parent < item);
      g_assert_true (g_utf8_validate (sl_trace_get_string (trace, span->name), -1, NULL));
    }
}

/* NULL if the range holds nothing. */
static SlTrace *
save_and_reopen (SlTrace *trace, const SlRange *range)
{
  g_autoptr (SlProblems) warnings = sl_problems_new ();
  g_autoptr (GError) error = NULL;
  g_autofree char *path = NULL;
  g_autofree char *text = NULL;
  SlTrace *reopened = NULL;
  gsize length;

  g_close (g_file_open_tmp ("spanlane-XXXXXX.json", &path, NULL), NULL);
  if (range != NULL ? sl_save (trace, &(SlSaveOptions){ .scope = &(SlScope){ .range = *range } },
                               path, warnings, NULL, NULL)
                    : sl_save (trace, &(SlSaveOptions){ 0 }, path, warnings, NULL, &error))
    {
      g_assert_true (g_file_get_contents (path, &text, &length, NULL));
      g_assert_true (g_utf8_validate_len (text, length, NULL));
      reopened = sl_test_try_load (text, (gssize) length, NULL, &error);
    }
  g_unlink (path);
  g_assert_no_error (error);
  return reopened;
}

static void
check_saving (SlTrace *trace)
{
  SlRange whole = sl_trace_get_range (trace);
  SlRange half = { whole.start + (whole.end - whole.start) / 2, whole.end };
  g_autoptr (SlTrace) reopened = save_and_reopen (trace, NULL);
  g_autoptr (SlTrace) excerpt = save_and_reopen (trace, &half);
  SlCounts expected = *sl_trace_get_counts (trace);
  const GPtrArray *parts = sl_trace_get_parts (trace);
  const SlPart *first = parts->pdata[0];

  /* Saving names the processes of an archive's traces, and no lane that a table left empty. From
   * another unit, it leaves out the events that were skipped as too large. */
  if (sl_parts_count_groups (parts) > 1 || first->document->reader != &sl_reader_json ||
      first->is_cpu_profile || first->placement.time_base.unit != SL_UNIT_AUTO)
    expected.events = sl_trace_get_counts (reopened)->events;

  /* Saved kernel text gains a line that says where it ends. */
  for (guint i = 0; i < parts->len; i++)
    if (sl_part_is_kernel_text (parts->pdata[i]))
      expected.events = sl_trace_get_counts (reopened)->events;

  /* Only its arrows are saved. */
  if (sl_part_is_protobuf (first))
    expected.loose_flow_points = 0;
  g_assert_cmpmem (sl_trace_get_counts (reopened), sizeof (SlCounts), &expected, sizeof (SlCounts));
  g_assert_cmpint (sl_trace_get_range (reopened).start, ==, whole.start);
  g_assert_cmpint (sl_trace_get_range (reopened).end, ==, whole.end);
  if (excerpt != NULL)
    g_assert_cmpuint (sl_trace_get_first_state (excerpt), <=, sl_trace_get_first_state (trace));
}

static void
paint (SlTrace *trace, SlRange range)
{
  const SlFigureOptions options = { "title", SL_FIGURE_MIN_WIDTH, .range = range,
                                    .n_legend_names = 3, .shows_flows = TRUE };
  g_autoptr (SlChart) chart = sl_chart_new (trace, NULL, NULL);
  g_autoptr (SlFigure) figure = sl_figure_new (chart, &options);
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, SL_FIGURE_MIN_WIDTH, 300);
  cairo_t *cr = cairo_create (surface);

  sl_figure_paint (figure, cr, 1);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

/* The whole trace, or its first half, third and so on. */
static SlRange
choose_range (SlTrace *trace, gsize size)
{
  SlRange range = sl_trace_get_range (trace);

  range.end = range.start + (range.end - range.start) / (gint64) (1 + size % 7);
  return range;
}

void
sl_fuzz_open (const guint8 *data, gsize size, const SlReadOptions *options)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SlTrace) trace =
      sl_test_try_load ((const char *) data, (gssize) size, options, &error);

  if (trace == NULL)
    {
      g_assert_true (g_utf8_validate (error->message, -1, NULL));
      return;
    }
  check_spans (trace);
  check_saving (trace);
  g_array_unref (
      sl_statistics_by_name (trace, (SlScope){ .range = choose_range (trace, size) }, NULL));
  if (size % PAINT_ONE_IN == 0)
    paint (trace, choose_range (trace, size));
}
