#include "app/widgets/sl-mistake-mark.h"

#include "app/widgets/sl-task.h"
#include "app/widgets/sl-widgets.h"
#include "base/sl-mistake.h"
#include "base/sl-strings.h"

/* In milliseconds. Most filters are wrong while they are half typed. */
#define PAUSE 600
#define MAX_MESSAGE_LENGTH 400

#define SL_TYPE_BUBBLE (sl_bubble_get_type ())
G_DECLARE_FINAL_TYPE (SlBubble, sl_bubble, SL, BUBBLE, GtkPopover)

struct _SlBubble
{
  GtkPopover parent_instance;

  GtkLabel *label;
  SlPassage place;
  guint pausing;
};

G_DEFINE_FINAL_TYPE (SlBubble, sl_bubble, GTK_TYPE_POPOVER)

static void
sl_bubble_dispose (GObject *object)
{
  sl_delay_abandon (&SL_BUBBLE (object)->pausing);
  G_OBJECT_CLASS (sl_bubble_parent_class)->dispose (object);
}

static void
sl_bubble_class_init (SlBubbleClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sl_bubble_dispose;
}

static void
sl_bubble_init (SlBubble *self)
{
  self->label = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                              "max-width-chars", 50, "xalign", 0.0, NULL);
  g_object_set (self, "child", self->label, "autohide", FALSE, "can-focus", FALSE, "can-target",
                FALSE, NULL);
}

static int
find_x (GtkWidget *entry, gsize offset)
{
  GtkText *text = GTK_TEXT (gtk_editable_get_delegate (GTK_EDITABLE (entry)));
  const char *content = gtk_editable_get_text (GTK_EDITABLE (entry));
  graphene_point_t point = { 0 };
  graphene_rect_t cursor;

  gtk_text_compute_cursor_extents (
      text, (gsize) g_utf8_pointer_to_offset (content, content + MIN (offset, strlen (content))),
      &cursor, NULL);
  return gtk_widget_compute_point (GTK_WIDGET (text), entry, &cursor.origin, &point)
             ? CLAMP ((int) point.x, 0, gtk_widget_get_width (entry))
             : 0;
}

static void
pop_up (SlBubble *self)
{
  GtkWidget *entry = gtk_widget_get_parent (GTK_WIDGET (self));
  int left;

  if (!gtk_widget_get_mapped (entry) || !gtk_widget_has_css_class (entry, "error") ||
      !(gtk_widget_get_state_flags (entry) & GTK_STATE_FLAG_FOCUS_WITHIN))
    return;
  left = find_x (entry, self->place.start);
  gtk_popover_set_pointing_to (GTK_POPOVER (self),
                               &(GdkRectangle){ left, 0, find_x (entry, self->place.end) - left + 1,
                                                gtk_widget_get_height (entry) });
  gtk_popover_popup (GTK_POPOVER (self));
}

static void
follow_focus (SlBubble *self, GtkStateFlags before, GtkWidget *entry)
{
  if (!(gtk_widget_get_state_flags (entry) & GTK_STATE_FLAG_FOCUS_WITHIN))
    gtk_popover_popdown (GTK_POPOVER (self));
  else if (!(before & GTK_STATE_FLAG_FOCUS_WITHIN))
    sl_delay_start (&self->pausing, PAUSE, G_CALLBACK (pop_up), self);
}

static SlBubble *
find_bubble (GtkWidget *entry)
{
  GtkWidget *child = gtk_widget_get_last_child (entry);

  return SL_IS_BUBBLE (child) ? SL_BUBBLE (child) : NULL;
}

static SlBubble *
add_bubble (GtkWidget *entry)
{
  SlBubble *self = g_object_new (SL_TYPE_BUBBLE, NULL);

  gtk_widget_set_parent (GTK_WIDGET (self), entry);
  g_signal_connect_object (entry, "destroy", G_CALLBACK (gtk_widget_unparent), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (entry, "state-flags-changed", G_CALLBACK (follow_focus), self,
                           G_CONNECT_SWAPPED);
  return self;
}

static void
underline (GtkEditable *entry, SlPassage place)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  PangoAttribute *line = pango_attr_underline_new (PANGO_UNDERLINE_ERROR);

  line->start_index = (guint) place.start;
  line->end_index = (guint) place.end;
  pango_attr_list_insert (attributes, line);
  gtk_text_set_attributes (GTK_TEXT (gtk_editable_get_delegate (entry)), attributes);
}

void
sl_entry_show_mistake (GtkEditable *entry, const GError *error)
{
  g_autofree char *message = error != NULL ? sl_shorten (error->message, MAX_MESSAGE_LENGTH) : NULL;
  SlBubble *self = find_bubble (GTK_WIDGET (entry));

  if (self == NULL && error == NULL)
    return;
  self = self != NULL ? self : add_bubble (GTK_WIDGET (entry));
  self->place = (SlPassage){ 0, 0 };
  sl_mistake_get_place (error, &self->place);
  underline (entry, self->place);
  sl_widget_mark_error (entry, error != NULL);
  gtk_label_set_text (self->label, message);
  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  message != NULL ? message : "", -1);
  gtk_popover_popdown (GTK_POPOVER (self));
  sl_delay_abandon (&self->pausing);
  if (error != NULL)
    sl_delay_start (&self->pausing, PAUSE, G_CALLBACK (pop_up), self);
}
