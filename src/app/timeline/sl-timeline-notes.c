#include "app/timeline/sl-timeline-private.h"
#include "app/view/sl-note-editing.h"
#include "app/widgets/sl-painted.h"

/* Placing markers and notes, and finding their tags. */

/* The band does not follow the zoom, so that the lanes under it hold still. */
#define MAX_TAG_ROWS 2

guint
sl_timeline_count_tag_rows (SlTimeline *self)
{
  guint count = sl_notes_count_worded (sl_view_get_notes (self->view));

  return MIN (count, MAX_TAG_ROWS);
}

GArray *
sl_timeline_dup_tags (SlTimeline *self, const SlScene *scene)
{
  return sl_scene_dup_tags (scene, sl_painted_get_fonts (), sl_view_get_notes (self->view),
                            sl_timeline_count_tag_rows (self));
}

const SlNote *
sl_timeline_hit_tag (SlTimeline *self, double x, double y)
{
  SlScene scene = sl_timeline_get_scene (self);
  g_autoptr (GArray) tags = sl_timeline_dup_tags (self, &scene);

  for (guint i = 0; i < tags->len; i++)
    {
      SlBox box = sl_scene_locate_tag (&scene, &g_array_index (tags, SlTag, i));

      if (x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height)
        return g_array_index (tags, SlTag, i).note;
    }
  return NULL;
}

gint64
sl_timeline_choose_time (SlTimeline *self)
{
  SlScene scene = sl_timeline_get_scene (self);
  SlBox plot = sl_scene_get_plot (&scene);

  if (sl_timeline_has_pointer (self) && self->pointer_x >= plot.x)
    return sl_timeline_pick_time (self, self->pointer_x, self->pointer_y);
  if (!sl_selection_is_empty (scene.selection))
    return sl_view_get_selection_time (self->view).start;
  return sl_timeline_pick_time (self, plot.x + plot.width / 2, 0);
}

void
sl_timeline_edit_note (SlTimeline *self, SlRange time)
{
  SlScene scene = sl_timeline_get_scene (self);
  SlBox plot = sl_scene_get_plot (&scene);
  double left = CLAMP (sl_scene_locate_time (&scene, time.start), plot.x, plot.x + plot.width - 1);
  double right = CLAMP (sl_scene_locate_time (&scene, time.end), plot.x, plot.x + plot.width - 1);

  if (self->takes_notes)
    sl_timeline_show_popover (
        self, sl_note_editor_new (self->view, time),
        (SlBox){ left, self->ruler_height, right - left + 1, MAX_TAG_ROWS * SL_TAG_ROW_HEIGHT });
}

/* The marker under the pointer comes first, then the range, the selection, and the pointer's time.
 */
static void
on_add (GtkWidget *widget, const char *action, GVariant *parameter)
{
  SlTimeline *self = SL_TIMELINE (widget);
  const SlNote *tagged = sl_timeline_has_pointer (self)
                             ? sl_timeline_hit_tag (self, self->pointer_x, self->pointer_y)
                             : NULL;
  gint64 time = sl_timeline_choose_time (self);
  SlRange moment = { time, time };

  if (tagged != NULL)
    sl_timeline_edit_note (self, tagged->time);
  else if (sl_timeline_has_pointer (self) &&
           sl_notes_find (sl_view_get_notes (self->view), moment) != NULL)
    sl_timeline_edit_note (self, moment);
  else if (!sl_range_is_empty (sl_view_get_range (self->view)))
    sl_timeline_edit_note (self, sl_view_get_range (self->view));
  else if (sl_view_get_selection (self->view).item != SL_NO_ITEM)
    sl_timeline_edit_note (self, sl_view_get_selection_time (self->view));
  else
    sl_timeline_edit_note (self, moment);
}

static void
on_add_here (GtkWidget *widget, const char *action, GVariant *parameter)
{
  SlTimeline *self = SL_TIMELINE (widget);

  sl_timeline_edit_note (self, (SlRange){ self->menu_time, self->menu_time });
}

static void
on_add_range (GtkWidget *widget, const char *action, GVariant *parameter)
{
  SlTimeline *self = SL_TIMELINE (widget);

  if (!sl_range_is_empty (sl_view_get_range (self->view)))
    sl_timeline_edit_note (self, sl_view_get_range (self->view));
}

void
sl_timeline_class_add_note_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "note.add", NULL, on_add);
  gtk_widget_class_install_action (widget_class, "note.add-here", NULL, on_add_here);
  gtk_widget_class_install_action (widget_class, "note.add-range", NULL, on_add_range);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_n, 0, "note.add", NULL);
}
