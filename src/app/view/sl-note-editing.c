#include "app/view/sl-note-editing.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-widgets.h"

#define WIDTH 320
#define MIN_TEXT_HEIGHT 84
#define MAX_TEXT_HEIGHT 240

G_DECLARE_FINAL_TYPE (SlNoteEditor, sl_note_editor, SL, NOTE_EDITOR, GtkPopover)

struct _SlNoteEditor
{
  GtkPopover parent_instance;

  SlView *view;
  SlRange time;
  GtkEditable *name;
  GtkTextBuffer *text;
  gboolean is_tentative; /* it made the note, and the user has done nothing to keep it */
};

G_DEFINE_FINAL_TYPE (SlNoteEditor, sl_note_editor, GTK_TYPE_POPOVER)

static void
restore (SlView *view, AdwToast *toast)
{
  GArray *notes = sl_notes_copy (sl_view_get_notes (view));

  sl_notes_add_all (notes, g_object_get_data (G_OBJECT (toast), "removed"));
  sl_view_take_notes (view, notes);
}

static void
offer_undo (SlView *view, const SlNote *note, GtkWidget *widget)
{
  gpointer toasts = gtk_widget_get_ancestor (widget, ADW_TYPE_TOAST_OVERLAY);
  AdwToast *toast = adw_toast_new (_ ("Note removed"));
  GArray *removed = sl_notes_new ();

  sl_notes_add (removed, note->time, note->name, note->text);
  g_object_set_data_full (G_OBJECT (toast), "removed", removed, (GDestroyNotify) g_array_unref);
  adw_toast_set_button_label (toast, _ ("_Undo"));
  adw_toast_set_priority (toast, ADW_TOAST_PRIORITY_HIGH);
  g_signal_connect_object (toast, "button-clicked", G_CALLBACK (restore), view, G_CONNECT_SWAPPED);
  sl_view_watch (view, "trace", G_CALLBACK (adw_toast_dismiss), toast);
  adw_toast_overlay_add_toast (toasts, toast);
}

void
sl_view_remove_note (SlView *view, SlRange time, GtkWidget *widget)
{
  GArray *notes = sl_notes_copy (sl_view_get_notes (view));
  const SlNote *note = sl_notes_find (notes, time);

  if (note != NULL && (*note->name != '\0' || *note->text != '\0'))
    offer_undo (view, note, widget);
  sl_notes_remove (notes, time);
  sl_view_take_notes (view, notes);
}

void
sl_view_remove_bare_markers (SlView *view)
{
  GArray *notes = sl_notes_copy (sl_view_get_notes (view));

  for (guint i = notes->len; i > 0; i--)
    if (!sl_note_is_worded (&g_array_index (notes, SlNote, i - 1)))
      g_array_remove_index (notes, i - 1);
  sl_view_take_notes (view, notes);
}

static void
store (SlNoteEditor *self)
{
  GArray *notes = sl_notes_copy (sl_view_get_notes (self->view));
  g_autofree char *name = g_strdup (gtk_editable_get_text (self->name));
  g_autofree char *text = NULL;

  g_object_get (self->text, "text", &text, NULL);
  sl_notes_remove (notes, self->time);
  sl_notes_add (notes, self->time, g_strstrip (name), g_strchomp (text));
  sl_view_take_notes (self->view, notes);
  self->is_tentative = FALSE;
}

static void
finish (SlNoteEditor *self)
{
  self->is_tentative = FALSE;
  gtk_popover_popdown (GTK_POPOVER (self));
}

static gboolean
on_finish_key (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  finish (SL_NOTE_EDITOR (widget));
  return GDK_EVENT_STOP;
}

static void
remove_note (SlNoteEditor *self)
{
  sl_view_remove_note (self->view, self->time, GTK_WIDGET (self));
  finish (self);
}

static void
on_closed (SlNoteEditor *self)
{
  if (self->is_tentative)
    sl_view_remove_note (self->view, self->time, GTK_WIDGET (self));
}

static void
sl_note_editor_finalize (GObject *object)
{
  g_object_unref (SL_NOTE_EDITOR (object)->view);
  G_OBJECT_CLASS (sl_note_editor_parent_class)->finalize (object);
}

static void
sl_note_editor_class_init (SlNoteEditorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sl_note_editor_finalize;
}

static GtkWidget *
make_text (SlNoteEditor *self)
{
  GtkWidget *text = g_object_new (GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR,
                                  "accepts-tab", FALSE, NULL);
  GtkWidget *scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", text, "hscrollbar-policy", GTK_POLICY_NEVER,
                    "min-content-height", MIN_TEXT_HEIGHT, "max-content-height", MAX_TEXT_HEIGHT,
                    "propagate-natural-height", TRUE, NULL);

  self->text = gtk_text_view_get_buffer (GTK_TEXT_VIEW (text));
  sl_widget_set_name (text, _ ("Note"));
  gtk_widget_add_css_class (scroller, "note-text");
  return scroller;
}

static GtkWidget *
make_buttons (SlNoteEditor *self)
{
  GtkWidget *box = gtk_center_box_new ();
  GtkWidget *remove = gtk_button_new_with_mnemonic (_ ("_Remove"));
  GtkWidget *done = gtk_button_new_with_mnemonic (_ ("_Done"));

  gtk_widget_add_css_class (done, "suggested-action");
  g_signal_connect_swapped (remove, "clicked", G_CALLBACK (remove_note), self);
  g_signal_connect_swapped (done, "clicked", G_CALLBACK (finish), self);
  gtk_center_box_set_start_widget (GTK_CENTER_BOX (box), remove);
  gtk_center_box_set_end_widget (GTK_CENTER_BOX (box), done);
  return box;
}

static void
sl_note_editor_init (SlNoteEditor *self)
{
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6,
                              "width-request", WIDTH, NULL);
  GtkWidget *caption = g_object_new (GTK_TYPE_LABEL, "label", _ ("Note"), "xalign", 0.0, NULL);
  GtkEventController *keys = gtk_shortcut_controller_new ();

  self->name = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Name"), NULL);
  sl_widget_set_name (self->name, _ ("Name"));
  gtk_widget_add_css_class (caption, "caption-heading");
  gtk_box_append (box, GTK_WIDGET (self->name));
  gtk_box_append (box, caption);
  gtk_box_append (box, make_text (self));
  gtk_box_append (box, make_buttons (self));
  gtk_popover_set_child (GTK_POPOVER (self), GTK_WIDGET (box));

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string ("<Control>Return"),
                        gtk_callback_action_new (on_finish_key, NULL, NULL)));
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  g_signal_connect_swapped (self->name, "activate", G_CALLBACK (finish), self);
  g_signal_connect (self, "closed", G_CALLBACK (on_closed), NULL);
}

GtkWidget *
sl_note_editor_new (SlView *view, SlRange time)
{
  SlNoteEditor *self = g_object_new (sl_note_editor_get_type (), NULL);
  const SlNote *note = sl_notes_find (sl_view_get_notes (view), time);

  self->view = g_object_ref (view);
  self->time = time;
  if (note != NULL)
    {
      gtk_editable_set_text (self->name, note->name);
      gtk_text_buffer_set_text (self->text, note->text, -1);
    }
  else
    store (self);
  self->is_tentative = note == NULL;
  g_signal_connect_swapped (self->name, "changed", G_CALLBACK (store), self);
  g_signal_connect_swapped (self->text, "changed", G_CALLBACK (store), self);
  return GTK_WIDGET (self);
}

gboolean
sl_popover_edits_a_note (GtkWidget *popover)
{
  return SL_IS_NOTE_EDITOR (popover) &&
         sl_notes_find (sl_view_get_notes (SL_NOTE_EDITOR (popover)->view),
                        SL_NOTE_EDITOR (popover)->time) != NULL;
}
