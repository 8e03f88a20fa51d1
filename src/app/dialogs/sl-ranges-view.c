#include "app/dialogs/sl-ranges-view.h"

#include <glib/gi18n.h>

#include "base/sl-strings.h"

#define BAR_HEIGHT 10
#define TRACK_ALPHA 0.12
#define FAINT_ALPHA 0.4

struct _SlRangesView
{
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (SlRangesView, sl_ranges_view, ADW_TYPE_BIN)

/* In fractions of the axis. */
typedef struct
{
  double start;
  double end;
  double shared_start;
  double shared_end;
} Bar;

static void
fill_pill (cairo_t *cr, double left, double right, const GdkRGBA *color, double alpha)
{
  double radius = BAR_HEIGHT / 2.0;

  cairo_set_source_rgba (cr, color->red, color->green, color->blue, alpha);
  cairo_arc (cr, left + radius, radius, radius, G_PI_2, -G_PI_2);
  cairo_arc (cr, right - radius, radius, radius, -G_PI_2, G_PI_2);
  cairo_fill (cr);
}

/* The round ends lie outside the range, so that the shortest one is still a dot. */
static void
draw_bar (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const Bar *bar = data;
  double length = width - BAR_HEIGHT;
  double left = bar->start * length;
  double right = bar->end * length + BAR_HEIGHT;
  GdkRGBA color;

  gtk_style_context_get_color (gtk_widget_get_style_context (GTK_WIDGET (area)), &color);
  fill_pill (cr, 0, width, &(GdkRGBA){ 0.5F, 0.5F, 0.5F, 1 }, TRACK_ALPHA);
  fill_pill (cr, left, right, &color, FAINT_ALPHA);
  if (bar->shared_start <= bar->shared_end)
    fill_pill (cr, bar->shared_start * length, bar->shared_end * length + BAR_HEIGHT, &color, 1);
}

static GtkWidget *
new_bar (Bar bar, const char *description)
{
  GtkWidget *area = g_object_new (GTK_TYPE_DRAWING_AREA, "content-height", BAR_HEIGHT,
                                  "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);

  gtk_widget_add_css_class (area, "accent");
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw_bar, g_memdup2 (&bar, sizeof bar),
                                  g_free);
  gtk_accessible_update_property (GTK_ACCESSIBLE (area), GTK_ACCESSIBLE_PROPERTY_LABEL, description,
                                  -1);
  return area;
}

static GtkWidget *
new_row (const SlLabelledRange *range, SlAxis axis, Bar bar)
{
  g_autofree char *label = sl_printable (range->label, -1);
  g_autofree char *start = sl_time_format_reading (axis, range->start);
  g_autofree char *end = sl_time_format_reading (axis, range->end);
  /* Translators: a range of time. */
  g_autofree char *times = g_strdup_printf (_ ("%s to %s"), start, end);
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 12, NULL);

  gtk_grid_attach (grid,
                   g_object_new (GTK_TYPE_LABEL, "label", label, "xalign", 0.0, "hexpand", TRUE,
                                 "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL),
                   0, 0, 1, 1);
  gtk_grid_attach (grid,
                   g_object_new (GTK_TYPE_LABEL, "label", times, "ellipsize", PANGO_ELLIPSIZE_END,
                                 "css-classes",
                                 (const char *[]){ "caption", "dim-label", "numeric", NULL }, NULL),
                   1, 0, 1, 1);
  gtk_grid_attach (grid, new_bar (bar, times), 0, 1, 2, 1);
  return GTK_WIDGET (grid);
}

static double
locate (const SlLabelledRange *whole, SlTimeSum time)
{
  return (double) (time - whole->start) / (double) MAX (whole->end - whole->start, 1);
}

void
sl_ranges_view_set_ranges (SlRangesView *self,
                           SlAxis axis,
                           const SlLabelledRange *ranges,
                           guint n_ranges)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 12);
  SlLabelledRange whole = n_ranges > 0 ? ranges[0] : (SlLabelledRange){ 0 };
  SlLabelledRange shared = whole;

  for (guint i = 1; i < n_ranges; i++)
    {
      whole.start = MIN (whole.start, ranges[i].start);
      whole.end = MAX (whole.end, ranges[i].end);
      shared.start = MAX (shared.start, ranges[i].start);
      shared.end = MIN (shared.end, ranges[i].end);
    }
  for (guint i = 0; i < n_ranges; i++)
    gtk_box_append (
        GTK_BOX (box),
        new_row (&ranges[i], axis,
                 (Bar){ locate (&whole, ranges[i].start), locate (&whole, ranges[i].end),
                        locate (&whole, shared.start), locate (&whole, shared.end) }));
  adw_bin_set_child (ADW_BIN (self), box);
}

static void
sl_ranges_view_class_init (SlRangesViewClass *klass)
{
}

static void
sl_ranges_view_init (SlRangesView *self)
{
}
