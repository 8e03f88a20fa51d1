#include "app/panes/sl-flame-view.h"

#include <glib/gi18n.h>

#include "app/panes/sl-flame-painter.h"
#include "app/widgets/sl-painted.h"
#include "app/widgets/sl-widgets.h"
#include "base/sl-strings.h"
#include "model/sl-stacks.h"
#include "report/sl-figures.h"

struct _SlFlameView
{
  GtkBox parent_instance;

  GtkWidget *area;
  GtkLabel *name;
  GtkLabel *figures;
  GtkAdjustment *scroll;
  SlFlame *flame;
  SlPalette *palette;
  const SlFlameNode *zoomed;
  const SlFlameNode *marked;
  double pointer_x;
  double pointer_y;
};

G_DEFINE_FINAL_TYPE (SlFlameView, sl_flame_view, GTK_TYPE_BOX)

static guint item_chosen_signal;

static SlFlameScene
get_scene (SlFlameView *self)
{
  return (SlFlameScene){
    self->flame,
    self->palette,
    sl_painted_get_theme (),
    self->zoomed,
    self->marked,
    gtk_widget_get_width (self->area),
    gtk_widget_get_height (self->area),
    gtk_adjustment_get_value (self->scroll),
  };
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  SlFlameView *self = data;
  SlFlameScene scene = get_scene (self);
  SlCanvas canvas;

  sl_canvas_begin (&canvas, cr, sl_painted_get_fonts (), gtk_widget_get_scale_factor (self->area));
  sl_canvas_fill (&canvas, (SlBox){ 0, 0, width, height }, scene.theme->background);
  sl_flame_scene_paint (&scene, &canvas);
  sl_canvas_end (&canvas);
}

static void
update_scroll (SlFlameView *self)
{
  SlFlameScene scene = get_scene (self);
  double rows = sl_flame_scene_count_rows (&scene);

  gtk_adjustment_configure (self->scroll, scene.scroll, 0,
                            MAX (rows * SL_FLAME_ROW_HEIGHT, scene.height), SL_FLAME_ROW_HEIGHT,
                            scene.height, scene.height);
  gtk_widget_queue_draw (self->area);
}

static char *
dup_figures (const SlFlame *flame, const SlFlameNode *node)
{
  SlAxis axis = sl_trace_get_axis (flame->trace);
  g_autofree char *total = sl_time_format (axis, node->total);
  g_autofree char *share = sl_format_share (node->total, flame->nodes[0].total);
  g_autofree char *own = sl_time_format (axis, node->self);
  g_autofree char *count = sl_format_count (node->count);

  if (flame->sampled_event != NULL)
    return g_strdup_printf (ngettext ("%s sample (%s)", "%s samples (%s)", node->count), count,
                            share);
  if (flame->is_bottom_up)
    return g_strdup_printf (
        flame->is_sampled
            ? ngettext ("%s (%s) · %s sample", "%s (%s) · %s samples", node->count)
            : ngettext ("%s (%s) · %s interval", "%s (%s) · %s intervals", node->count),
        total, share, count);
  if (flame->is_sampled)
    return g_strdup_printf (
        ngettext ("%s (%s) · self %s · %s sample", "%s (%s) · self %s · %s samples", node->count),
        total, share, own, count);
  return g_strdup_printf (
      ngettext ("%s (%s) · self %s · %s interval", "%s (%s) · self %s · %s intervals", node->count),
      total, share, own, count);
}

static void
mark (SlFlameView *self, const SlFlameNode *node)
{
  g_autofree char *name = node != NULL ? sl_flame_dup_caption (self->flame, node) : NULL;
  g_autofree char *figures = node != NULL ? dup_figures (self->flame, node) : NULL;
  g_autofree char *spoken = node != NULL ? g_strdup_printf ("%s, %s", name, figures) : NULL;

  self->marked = node;
  gtk_label_set_text (self->name, node != NULL ? name
                                  : self->flame->is_bottom_up
                                      ? _ ("Self times first, with their callers below")
                                      : "");
  gtk_label_set_text (
      self->figures,
      node != NULL ? figures : _ ("Click a box to zoom; Ctrl+click shows it in the timeline"));
  sl_widget_set_name (self->area, node != NULL ? spoken : _ ("Flame graph"));
  gtk_widget_queue_draw (self->area);
}

static void
activate (SlFlameView *self, const SlFlameNode *node, GdkModifierType state)
{
  if (node == NULL)
    return;
  if ((state & GDK_CONTROL_MASK) == 0 && node->width > 0)
    self->zoomed = node;
  else if (node->longest != SL_NO_ITEM)
    g_signal_emit (self, item_chosen_signal, 0, node->longest);
  mark (self, node);
  update_scroll (self);
}

static const SlFlameNode *
hit (SlFlameView *self, double x, double y)
{
  SlFlameScene scene = get_scene (self);

  return sl_flame_scene_hit (&scene, x, y);
}

static void
on_pressed (SlFlameView *self, int n_press, double x, double y, GtkEventController *click)
{
  gtk_widget_grab_focus (self->area);
  activate (self, hit (self, x, y), gtk_event_controller_get_current_event_state (click));
}

static void
on_motion (SlFlameView *self, double x, double y)
{
  const SlFlameNode *node = hit (self, x, y);

  /* GTK repeats the last motion after each layout, which must not undo the arrow keys. */
  if (node != self->marked && (x != self->pointer_x || y != self->pointer_y))
    mark (self, node);
  self->pointer_x = x;
  self->pointer_y = y;
}

static gboolean
on_scroll (SlFlameView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  gboolean is_wheel = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;

  gtk_adjustment_set_value (self->scroll, gtk_adjustment_get_value (self->scroll) +
                                              dy * (is_wheel ? 2 * SL_FLAME_ROW_HEIGHT : 1));
  return TRUE;
}

/* NULL if @key is no arrow. Only the zoomed node's descendants have siblings in view. */
static const SlFlameNode *
find_neighbor (SlFlameView *self, const SlFlameNode *node, guint key)
{
  const SlFlameNode *nodes = self->flame->nodes;
  const SlFlameNode *parent = &nodes[node->parent];
  const SlFlameNode *first = &nodes[parent->first_child];
  gboolean has_siblings = node->depth > self->zoomed->depth;

  switch (key)
    {
    case GDK_KEY_Up:
      return parent;
    case GDK_KEY_Down:
      if (node->depth < self->zoomed->depth)
        return sl_flame_find (self->flame, node->depth + 1, self->zoomed->offset);
      return node->n_children > 0 ? &nodes[node->first_child] : node;
    case GDK_KEY_Left:
      return has_siblings && node > first ? node - 1 : node;
    case GDK_KEY_Right:
      return has_siblings && node + 1 < first + parent->n_children ? node + 1 : node;
    default:
      return NULL;
    }
}

static gboolean
on_key (SlFlameView *self, guint key, guint code, GdkModifierType state)
{
  const SlFlameNode *node = self->marked != NULL ? self->marked : self->zoomed;

  if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    activate (self, node, state);
  else if (key == GDK_KEY_Escape && self->zoomed != self->flame->nodes)
    activate (self, self->flame->nodes, 0);
  else if ((node = find_neighbor (self, node, key)) != NULL)
    {
      mark (self, node);
      gtk_adjustment_clamp_page (self->scroll, (double) node->depth * SL_FLAME_ROW_HEIGHT,
                                 (node->depth + 1.0) * SL_FLAME_ROW_HEIGHT);
    }
  return node != NULL;
}

static void
listen_to (SlFlameView *self, gpointer controller, const char *signal, GCallback handler)
{
  g_signal_connect_swapped (controller, signal, handler, self);
  gtk_widget_add_controller (self->area, controller);
}

static GtkWidget *
make_graph (SlFlameView *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *bar;

  self->area = g_object_new (GTK_TYPE_DRAWING_AREA, "hexpand", TRUE, "vexpand", TRUE, "focusable",
                             TRUE, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);
  self->scroll = gtk_adjustment_new (0, 0, 0, 0, 0, 0);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->area), draw, self, NULL);
  g_signal_connect_swapped (self->area, "resize", G_CALLBACK (update_scroll), self);
  g_signal_connect_object (self->scroll, "value-changed", G_CALLBACK (gtk_widget_queue_draw),
                           self->area, G_CONNECT_SWAPPED);
  sl_painted_follow_style (self->area);
  listen_to (self, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_pressed));
  listen_to (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));
  listen_to (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));
  listen_to (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL), "scroll",
             G_CALLBACK (on_scroll));
  gtk_box_append (GTK_BOX (box), self->area);
  bar = gtk_scrollbar_new (GTK_ORIENTATION_VERTICAL, self->scroll);
  gtk_widget_add_css_class (bar, "slim");
  sl_widget_set_name (bar, _ ("Scroll through calls"));
  gtk_box_append (GTK_BOX (box), bar);
  return box;
}

static GtkWidget *
make_status_line (SlFlameView *self)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 12, "margin-start", 8, "margin-end", 8,
                                 "margin-top", 3, "margin-bottom", 3, NULL);

  self->name = g_object_new (GTK_TYPE_LABEL, "hexpand", TRUE, "xalign", 0.0F, "ellipsize",
                             PANGO_ELLIPSIZE_MIDDLE, NULL);
  self->figures = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_add_css_class (box, "caption");
  gtk_widget_add_css_class (GTK_WIDGET (self->figures), "numeric");
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->name));
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->figures));
  return box;
}

static void
sl_flame_view_finalize (GObject *object)
{
  SlFlameView *self = SL_FLAME_VIEW (object);

  g_clear_pointer (&self->flame, sl_flame_free);
  g_clear_pointer (&self->palette, sl_palette_unref);
  G_OBJECT_CLASS (sl_flame_view_parent_class)->finalize (object);
}

static void
sl_flame_view_class_init (SlFlameViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sl_flame_view_finalize;
  item_chosen_signal = g_signal_new ("item-chosen", SL_TYPE_FLAME_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
sl_flame_view_init (SlFlameView *self)
{
  gtk_box_append (GTK_BOX (self), make_graph (self));
  gtk_box_append (GTK_BOX (self), make_status_line (self));
}

GtkWidget *
sl_flame_view_new (SlFlame *flame, SlPalette *palette)
{
  SlFlameView *self =
      g_object_new (SL_TYPE_FLAME_VIEW, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  self->flame = flame;
  self->palette = sl_palette_ref (palette);
  self->zoomed = flame->nodes;
  mark (self, NULL);
  return GTK_WIDGET (self);
}
