#include "app/dialogs/sl-chart-thumbnail.h"

#include "app/widgets/sl-painted.h"
#include "chart/sl-scene.h"

#define RULER_HEIGHT 26
#define MAX_TRACKS_HEIGHT 150
#define PADDING 8

struct _SlChartThumbnail
{
  GtkWidget parent_instance;

  SlChart *chart;
};

G_DEFINE_FINAL_TYPE (SlChartThumbnail, sl_chart_thumbnail, GTK_TYPE_WIDGET)

static void
paint (gpointer widget, SlCanvas *canvas, const SlTheme *theme)
{
  const SlChart *chart = SL_CHART_THUMBNAIL (widget)->chart;
  SlRange range = sl_trace_get_main_range (chart->trace);
  double width = gtk_widget_get_width (widget);
  SlScene scene = {
    .chart = chart,
    .theme = theme,
    .viewport = sl_viewport_for_range (range),
    .box = { 0, RULER_HEIGHT, width, gtk_widget_get_height (widget) - RULER_HEIGHT },
    .name_width = sl_scene_suggest_name_width (chart, canvas->fonts, width / 3),
    .selection = SL_NO_SELECTION,
  };
  SlBox plot = sl_scene_get_plot (&scene);
  SlRuler ruler = sl_ruler_for_trace (chart->trace, scene.viewport, 0, plot.width);
  g_autofree char *title = sl_ruler_dup_title (&ruler);

  sl_scene_paint (&scene, &ruler, canvas);
  sl_ruler_paint (&ruler, canvas, theme, (SlBox){ plot.x, 0, plot.width, RULER_HEIGHT }, FALSE, 0);
  sl_canvas_draw_text (
      canvas, (SlBox){ PADDING, 0, plot.x - 2 * PADDING, RULER_HEIGHT }, title,
      (SlTextStyle){ SL_FONT_SMALL, .color = theme->dim_text, .ellipsize = PANGO_ELLIPSIZE_END });
}

static void
sl_chart_thumbnail_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  if (SL_CHART_THUMBNAIL (widget)->chart != NULL)
    sl_painted_snapshot (widget, snapshot, paint);
}

static void
sl_chart_thumbnail_finalize (GObject *object)
{
  g_clear_pointer (&SL_CHART_THUMBNAIL (object)->chart, sl_chart_unref);
  G_OBJECT_CLASS (sl_chart_thumbnail_parent_class)->finalize (object);
}

static void
sl_chart_thumbnail_class_init (SlChartThumbnailClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sl_chart_thumbnail_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = sl_chart_thumbnail_snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
sl_chart_thumbnail_init (SlChartThumbnail *self)
{
  sl_painted_follow_style (GTK_WIDGET (self));
}

/* It ends with a whole lane, unless the first is too tall for that. */
static double
choose_height (const SlLayout *layout)
{
  const SlTrack *cut;

  if (layout->height <= MAX_TRACKS_HEIGHT)
    return layout->height;
  cut = &layout->tracks[sl_layout_find (layout, MAX_TRACKS_HEIGHT)];
  return cut > layout->tracks + 1 ? cut->top : MAX_TRACKS_HEIGHT;
}

void
sl_chart_thumbnail_set_chart (SlChartThumbnail *self, SlChart *chart)
{
  g_clear_pointer (&self->chart, sl_chart_unref);
  self->chart = sl_chart_ref (chart);
  gtk_widget_set_size_request (GTK_WIDGET (self), -1,
                               RULER_HEIGHT + (int) choose_height (&chart->layout));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
