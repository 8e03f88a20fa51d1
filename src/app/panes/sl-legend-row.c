#include "app/panes/sl-legend-row.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-painted.h"
#include "app/widgets/sl-widgets.h"
#include "base/sl-strings.h"

#define SWATCH_AREA 26
#define SWATCH_SIZE 14
#define GAP 8
#define MAX_LABEL_LENGTH 300

struct _SlLegendRow
{
  GtkWidget parent_instance;

  SlView *view;
  char *label;
  char *shown_label;
  char *amount;
  SlColor color;
};

G_DEFINE_FINAL_TYPE (SlLegendRow, sl_legend_row, GTK_TYPE_WIDGET)

static gboolean
is_hidden (SlLegendRow *self)
{
  return sl_chart_settings_is_label_hidden (sl_view_get_settings (self->view), self->label);
}

static GdkRGBA
to_rgba (SlColor color)
{
  return (GdkRGBA){ (float) (color >> 16 & 0xff) / 255, (float) (color >> 8 & 0xff) / 255,
                    (float) (color & 0xff) / 255, 1 };
}

/* A hidden name's colour is hollow. */
static void
snapshot_swatch (SlLegendRow *self, GtkSnapshot *snapshot)
{
  float top = (float) (gtk_widget_get_height (GTK_WIDGET (self)) - SWATCH_SIZE) / 2;
  float width = is_hidden (self) ? 2 : SWATCH_SIZE / 2.0F;
  GdkRGBA color = to_rgba (self->color);
  GskRoundedRect box;

  gsk_rounded_rect_init_from_rect (
      &box, &GRAPHENE_RECT_INIT (5, floorf (top), SWATCH_SIZE, SWATCH_SIZE), 3);
  gtk_snapshot_append_border (snapshot, &box, (float[]){ width, width, width, width },
                              (GdkRGBA[]){ color, color, color, color });
}

/* Returns the text's width. */
static int
snapshot_text (GtkWidget *widget,
               GtkSnapshot *snapshot,
               const char *text,
               int right,
               PangoAlignment alignment,
               SlColor color)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, text);
  const char *name = strrchr (text, '/');
  GdkRGBA rgba = to_rgba (color);
  int width;
  int height;

  pango_layout_set_width (layout, MAX (right - SWATCH_AREA, 1) * PANGO_SCALE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
  pango_layout_set_alignment (layout, alignment);

  /* Paths share their start, so one that does not fit keeps the file's name. */
  if (name != NULL && name[1] != '\0' && strpbrk (text, " (<") == NULL &&
      pango_layout_is_ellipsized (layout))
    pango_layout_set_text (layout, name + 1, -1);
  pango_layout_get_pixel_size (layout, &width, &height);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (
      snapshot, &GRAPHENE_POINT_INIT (
                    SWATCH_AREA, floorf ((float) (gtk_widget_get_height (widget) - height) / 2)));
  gtk_snapshot_append_layout (snapshot, layout, &rgba);
  gtk_snapshot_restore (snapshot);
  return width;
}

static void
sl_legend_row_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  SlLegendRow *self = SL_LEGEND_ROW (widget);
  const SlTheme *theme = sl_painted_get_theme ();
  int right = gtk_widget_get_width (widget);
  SlColor color;

  if (self->label == NULL)
    return;
  color = is_hidden (self) ? theme->dim_text : theme->text;
  snapshot_swatch (self, snapshot);
  right -= GAP + snapshot_text (widget, snapshot, self->amount, right, PANGO_ALIGN_RIGHT,
                                theme->dim_text);
  snapshot_text (widget, snapshot, self->shown_label, right, PANGO_ALIGN_LEFT,
                 gtk_widget_has_css_class (widget, "highlighted") ? theme->accent : color);
}

static void
show_state (SlLegendRow *self)
{
  g_autofree char *name = NULL;

  if (self->label == NULL)
    return;
  if (g_strcmp0 (sl_view_get_settings (self->view)->highlighted_label, self->label) == 0)
    gtk_widget_add_css_class (GTK_WIDGET (self), "highlighted");
  else
    gtk_widget_remove_css_class (GTK_WIDGET (self), "highlighted");
  /* Translators: read out for a line of the legend: its name, and its time or count. */
  name = g_strdup_printf (is_hidden (self) ? _ ("%s, %s, hidden") : "%s, %s", self->shown_label,
                          self->amount);
  sl_widget_set_name (self, name);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
sl_legend_row_query_tooltip (GtkWidget *widget,
                             int x,
                             int y,
                             gboolean by_keyboard,
                             GtkTooltip *tooltip)
{
  SlLegendRow *self = SL_LEGEND_ROW (widget);

  if (self->label == NULL)
    return FALSE;
  if (x >= SWATCH_AREA || by_keyboard)
    gtk_tooltip_set_text (tooltip, self->shown_label);
  else
    gtk_tooltip_set_text (tooltip, is_hidden (self) ? _ ("Show (H)") : _ ("Hide (H)"));
  return TRUE;
}

void
sl_legend_row_toggle_hidden (SlLegendRow *self)
{
  SlChartSettings *settings = sl_view_get_settings (self->view);

  sl_chart_settings_hide_label (settings, self->label, !is_hidden (self));
  if (g_strcmp0 (settings->highlighted_label, self->label) == 0)
    g_clear_pointer (&settings->highlighted_label, g_free);
  sl_view_apply_settings (self->view);
}

static void
on_pressed (SlLegendRow *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  if (x >= SWATCH_AREA || self->label == NULL)
    return;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  sl_legend_row_toggle_hidden (self);
}

static void
sl_legend_row_finalize (GObject *object)
{
  SlLegendRow *self = SL_LEGEND_ROW (object);

  g_free (self->label);
  g_free (self->shown_label);
  g_free (self->amount);
  g_object_unref (self->view);
  G_OBJECT_CLASS (sl_legend_row_parent_class)->finalize (object);
}

static void
sl_legend_row_class_init (SlLegendRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sl_legend_row_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = sl_legend_row_snapshot;
  GTK_WIDGET_CLASS (klass)->query_tooltip = sl_legend_row_query_tooltip;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_LABEL);
}

static void
sl_legend_row_init (SlLegendRow *self)
{
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  sl_painted_follow_style (GTK_WIDGET (self));
}

GtkWidget *
sl_legend_row_new (SlView *view)
{
  SlLegendRow *self = g_object_new (SL_TYPE_LEGEND_ROW, NULL);

  self->view = g_object_ref (view);
  sl_view_watch (view, "settings", G_CALLBACK (show_state), self);
  return GTK_WIDGET (self);
}

void
sl_legend_row_show (SlLegendRow *self, const SlPaletteEntry *entry, const char *amount)
{
  g_free (self->label);
  g_free (self->shown_label);
  g_free (self->amount);
  self->label = g_strdup (entry->label);
  self->shown_label =
      sl_shorten (*entry->label != '\0' ? entry->label : _ ("(unnamed)"), MAX_LABEL_LENGTH);
  self->amount = g_strdup (amount);
  self->color = entry->color;
  show_state (self);
}
