#include "app/panes/sl-histogram-view.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-painted.h"
#include "app/widgets/sl-widgets.h"
#include "base/sl-strings.h"

#define MARGIN 10
#define LINE_HEIGHT 18

struct _SlHistogramView
{
  GtkWidget parent_instance;

  SlHistogram histogram;
  SlAxis axis;
  SlColor color;
};

G_DEFINE_FINAL_TYPE (SlHistogramView, sl_histogram_view, GTK_TYPE_WIDGET)

static SlBox
get_plot (GtkWidget *widget)
{
  return (SlBox){ MARGIN, LINE_HEIGHT, MAX (gtk_widget_get_width (widget) - 2 * MARGIN, 1),
                  MAX (gtk_widget_get_height (widget) - 2 * LINE_HEIGHT - 2, 1) };
}

static char *
format_last_in_bin (const SlHistogramView *self, guint bin)
{
  return sl_time_format (self->axis,
                         self->histogram.edges[bin + 1] - sl_axis_get_step (self->axis));
}

static void
paint_labels (SlHistogramView *self, SlCanvas *canvas, const SlTheme *theme, guint64 highest)
{
  SlBox plot = get_plot (GTK_WIDGET (self));
  SlBox above = { plot.x, 0, plot.width / 2, LINE_HEIGHT };
  SlBox below = { plot.x, plot.y + plot.height + 1, plot.width / 2, LINE_HEIGHT };
  g_autofree char *count = sl_format_count (highest);
  g_autofree char *shortest = sl_time_format (self->axis, self->histogram.edges[0]);
  g_autofree char *longest = format_last_in_bin (self, self->histogram.n_bins - 1);
  SlTextStyle style = { SL_FONT_SMALL, .color = theme->dim_text };

  sl_canvas_draw_text (canvas, above, count, style);
  sl_canvas_draw_text (canvas, below, shortest, style);
  above.x = below.x = plot.x + plot.width / 2;
  style.align = 1;
  sl_canvas_draw_text (canvas, above, self->histogram.is_logarithmic ? _ ("logarithmic") : "",
                       style);
  sl_canvas_draw_text (canvas, below, longest, style);
}

static void
paint (gpointer widget, SlCanvas *canvas, const SlTheme *theme)
{
  SlHistogramView *self = widget;
  const SlHistogram *histogram = &self->histogram;
  SlBox plot = get_plot (widget);
  guint64 highest = 1;

  if (histogram->n_bins == 0)
    return;
  for (guint bin = 0; bin < histogram->n_bins; bin++)
    highest = MAX (highest, histogram->counts[bin]);
  sl_canvas_fill (canvas, (SlBox){ plot.x, plot.y, plot.width, 1 }, theme->grid);
  sl_canvas_fill (canvas, (SlBox){ plot.x, plot.y + plot.height, plot.width, 1 }, theme->line);
  for (guint bin = 0; bin < histogram->n_bins; bin++)
    {
      double width = plot.width / histogram->n_bins;

      /* A single outlier must stay visible. */
      double height = MAX (plot.height * (double) histogram->counts[bin] / (double) highest, 2);

      if (histogram->counts[bin] > 0)
        sl_canvas_fill (
            canvas,
            (SlBox){ plot.x + bin * width, plot.y + plot.height - height, width - 1, height },
            self->color);
    }
  paint_labels (self, canvas, theme, highest);
}

static void
sl_histogram_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  sl_painted_snapshot (widget, snapshot, paint);
}

static gboolean
sl_histogram_view_query_tooltip (GtkWidget *widget,
                                 int x,
                                 int y,
                                 gboolean by_keyboard,
                                 GtkTooltip *tooltip)
{
  SlHistogramView *self = SL_HISTOGRAM_VIEW (widget);
  SlBox plot = get_plot (widget);
  double bin = (x - plot.x) / plot.width * self->histogram.n_bins;
  g_autofree char *from = NULL;
  g_autofree char *to = NULL;
  g_autofree char *count = NULL;
  g_autofree char *text = NULL;

  if (bin < 0 || bin >= self->histogram.n_bins)
    return FALSE;
  from = sl_time_format (self->axis, self->histogram.edges[(guint) bin]);
  to = format_last_in_bin (self, (guint) bin);
  count = sl_format_count (self->histogram.counts[(guint) bin]);
  /* Translators: a histogram's bin: its shortest and longest duration, and how many fall in it. */
  text = g_strdup_printf (_ ("%s to %s: %s"), from, to, count);
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static void
sl_histogram_view_class_init (SlHistogramViewClass *klass)
{
  GTK_WIDGET_CLASS (klass)->snapshot = sl_histogram_view_snapshot;
  GTK_WIDGET_CLASS (klass)->query_tooltip = sl_histogram_view_query_tooltip;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
sl_histogram_view_init (SlHistogramView *self)
{
  g_object_set (self, "has-tooltip", TRUE, "width-request", 190, NULL);
  sl_widget_set_name (self, _ ("Histogram of durations"));
  sl_painted_follow_style (GTK_WIDGET (self));
}

void
sl_histogram_view_show (SlHistogramView *self,
                        const SlHistogram *histogram,
                        SlAxis axis,
                        SlColor color)
{
  self->histogram = *histogram;
  self->axis = axis;
  self->color = color;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
