#include "app/panes/sl-notes-pane.h"

#include <glib/gi18n.h>

#include "app/view/sl-note-editing.h"
#include "app/widgets/sl-row-list.h"
#include "app/widgets/sl-widgets.h"
#include "report/sl-figures.h"

#define MAX_TEXT_LENGTH 4000
#define HEADING_CHARS 30

G_DECLARE_FINAL_TYPE (SlNotesPane, sl_notes_pane, SL, NOTES_PANE, AdwBin)

struct _SlNotesPane
{
  AdwBin parent_instance;

  SlView *view;
  GArray *notes; /* those on show */
  SlRowList *rows;
  GtkStack *stack;
  GtkWidget *editor;
};

G_DEFINE_FINAL_TYPE (SlNotesPane, sl_notes_pane, ADW_TYPE_BIN)

static const SlNote *
get_note (SlNotesPane *self, guint row)
{
  return &g_array_index (self->notes, SlNote, row);
}

static void
show_notes (SlNotesPane *self)
{
  sl_row_list_reset (self->rows, 0);
  g_clear_pointer (&self->notes, g_array_unref);
  self->notes = g_array_ref (sl_view_get_notes (self->view));
  sl_row_list_reset (self->rows, self->notes->len);
  gtk_stack_set_visible_child_name (self->stack, self->notes->len > 0 ? "list" : "empty");
}

static void
go_to_note (SlNotesPane *self, guint row)
{
  const SlNote *note = get_note (self, row);
  SlViewport viewport = *sl_view_get_viewport (self->view);

  if (sl_note_is_marker (note))
    sl_view_set_viewport (self->view,
                          (SlViewport){ note->time.start, -viewport.length / 2, viewport.length });
  else
    {
      sl_view_fit (self->view, note->time);
      sl_view_set_range (self->view, note->time);
    }
}

/* The rows are made anew at each keystroke, so the editor belongs to the pane. */
static void
edit_note (GtkButton *button, GtkListItem *item)
{
  SlNotesPane *self =
      SL_NOTES_PANE (gtk_widget_get_ancestor (GTK_WIDGET (button), sl_notes_pane_get_type ()));
  graphene_rect_t box;

  if (!gtk_widget_compute_bounds (GTK_WIDGET (button), GTK_WIDGET (self), &box))
    return;
  g_clear_pointer (&self->editor, gtk_widget_unparent);
  self->editor =
      sl_note_editor_new (self->view, get_note (self, gtk_list_item_get_position (item))->time);
  gtk_popover_set_position (GTK_POPOVER (self->editor), GTK_POS_TOP);
  sl_popover_open_at (self->editor, self, &box);
}

static void
remove_note (GtkButton *button, GtkListItem *item)
{
  SlNotesPane *self =
      SL_NOTES_PANE (gtk_widget_get_ancestor (GTK_WIDGET (button), sl_notes_pane_get_type ()));

  sl_view_remove_note (self->view, get_note (self, gtk_list_item_get_position (item))->time,
                       GTK_WIDGET (self));
}

static void
add_button (GtkGrid *row,
            int column,
            const char *icon,
            const char *tip,
            GCallback clicked,
            GtkListItem *item)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", icon, "has-frame", FALSE,
                                    "valign", GTK_ALIGN_START, NULL);

  sl_widget_set_tip (button, tip);
  g_signal_connect_object (button, "clicked", clicked, item, 0);
  gtk_grid_attach (row, button, column, 0, 1, 2);
}

static void
set_up_row (SlNotesPane *self, GtkListItem *item)
{
  GtkGrid *row = g_object_new (GTK_TYPE_GRID, "column-spacing", 12, NULL);
  GtkWidget *heading =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                    "width-chars", HEADING_CHARS, "max-width-chars", HEADING_CHARS, NULL);
  GtkWidget *place = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "yalign", 0.0, "vexpand", TRUE,
                                   "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);
  GtkWidget *text = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "yalign", 0.0, "hexpand", TRUE,
                                  "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);

  gtk_widget_add_css_class (heading, "heading");
  gtk_widget_add_css_class (place, "dim-label");
  gtk_widget_add_css_class (place, "caption");
  gtk_grid_attach (row, heading, 0, 0, 1, 1);
  gtk_grid_attach (row, place, 0, 1, 1, 1);
  gtk_grid_attach (row, text, 1, 0, 1, 2);
  add_button (row, 2, "document-edit-symbolic", _ ("Edit Note"), G_CALLBACK (edit_note), item);
  add_button (row, 3, "user-trash-symbolic", _ ("Remove Note"), G_CALLBACK (remove_note), item);
  gtk_list_item_set_child (item, GTK_WIDGET (row));
}

static void
bind_row (SlNotesPane *self, GtkListItem *item)
{
  GtkGrid *row = GTK_GRID (gtk_list_item_get_child (item));
  const SlNote *note = get_note (self, gtk_list_item_get_position (item));
  SlTrace *trace = sl_view_get_trace (self->view);
  gboolean is_outside = sl_range_is_empty (sl_range_clip (note->time, sl_trace_get_range (trace)));
  g_autofree char *heading = sl_note_dup_heading (note, trace);
  g_autofree char *place = sl_format_period (trace, note->time);
  g_autofree char *outside = g_strdup_printf (_ ("Outside the trace, at %s"), place);
  g_autofree char *text = sl_note_dup_text (note, MAX_TEXT_LENGTH);

  gtk_label_set_text (GTK_LABEL (gtk_grid_get_child_at (row, 0, 0)), heading);
  gtk_label_set_text (GTK_LABEL (gtk_grid_get_child_at (row, 0, 1)), is_outside ? outside : place);
  gtk_label_set_text (GTK_LABEL (gtk_grid_get_child_at (row, 1, 0)), text);
}

static void
close_editor (SlNotesPane *self)
{
  g_clear_pointer (&self->editor, gtk_widget_unparent);
}

static void
sl_notes_pane_dispose (GObject *object)
{
  close_editor (SL_NOTES_PANE (object));
  G_OBJECT_CLASS (sl_notes_pane_parent_class)->dispose (object);
}

static void
sl_notes_pane_finalize (GObject *object)
{
  g_array_unref (SL_NOTES_PANE (object)->notes);
  g_object_unref (SL_NOTES_PANE (object)->view);
  G_OBJECT_CLASS (sl_notes_pane_parent_class)->finalize (object);
}

static void
sl_notes_pane_class_init (SlNotesPaneClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sl_notes_pane_dispose;
  G_OBJECT_CLASS (klass)->finalize = sl_notes_pane_finalize;
}

static void
sl_notes_pane_init (SlNotesPane *self)
{
  GtkWidget *list;

  self->rows = sl_row_list_new ();
  list = sl_row_list_make_view (self->rows, G_CALLBACK (set_up_row), G_CALLBACK (bind_row), self);
  gtk_list_view_set_show_separators (GTK_LIST_VIEW (list), TRUE);
  gtk_widget_add_css_class (list, "notes");
  sl_widget_set_name (list, _ ("Notes"));
  g_signal_connect_swapped (list, "activate", G_CALLBACK (go_to_note), self);

  self->stack = GTK_STACK (gtk_stack_new ());
  gtk_stack_add_named (self->stack,
                       g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy",
                                     GTK_POLICY_NEVER, NULL),
                       "list");
  gtk_stack_add_named (
      self->stack,
      sl_placeholder_new (_ ("Press N in the timeline to write a note on the range, the selection "
                             "or the time under the pointer")),
      "empty");
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->stack));
}

GtkWidget *
sl_notes_pane_new (SlView *view)
{
  SlNotesPane *self = g_object_new (sl_notes_pane_get_type (), NULL);

  self->view = g_object_ref (view);
  sl_view_watch (view, "trace", G_CALLBACK (close_editor), self);
  sl_view_watch (view, "notes", G_CALLBACK (show_notes), self);
  show_notes (self);
  return GTK_WIDGET (self);
}
