#include "app/compare/sl-compare-dialog.h"

#include <glib/gi18n.h>

#include "app/build/sl-build-tab.h"
#include "app/compare/sl-compare-tab.h"
#include "app/widgets/sl-files.h"
#include "app/widgets/sl-widgets.h"
#include "base/sl-strings.h"

#define MAX_PLACE_LENGTH 44

struct _SlCompareDialog
{
  AdwWindow parent_instance;

  AdwComboRow *before;
  AdwComboRow *after;
  GtkStringList *names;
  GtkWidget *compare_button;
  GPtrArray *candidates; /* SlCompareSide, one for each name */
  AdwComboRow *browsing;
};

G_DEFINE_FINAL_TYPE (SlCompareDialog, sl_compare_dialog, ADW_TYPE_WINDOW)

static const SlCompareSide *
get_choice (SlCompareDialog *self, AdwComboRow *row)
{
  guint index = adw_combo_row_get_selected (row);

  return self->candidates != NULL && index < self->candidates->len ? self->candidates->pdata[index]
                                                                   : NULL;
}

/* Two runs often have the same file name, and only their folders tell them apart. */
static void
show_place (SlCompareDialog *self, AdwComboRow *row)
{
  const SlCompareSide *side = get_choice (self, row);
  g_autofree char *place = side != NULL ? g_file_get_parse_name (side->file) : NULL;
  g_autofree char *shortened =
      sl_shorten (side != NULL ? place : _ ("Choose a file or a build folder"), MAX_PLACE_LENGTH);
  g_autofree char *markup = g_markup_escape_text (shortened, -1);

  adw_action_row_set_subtitle (ADW_ACTION_ROW (row), markup);
}

static void
update (SlCompareDialog *self)
{
  if (self->candidates == NULL)
    return;
  show_place (self, self->before);
  show_place (self, self->after);
  gtk_widget_set_sensitive (self->compare_button,
                            get_choice (self, self->before) != get_choice (self, self->after));
}

static guint
add_candidate (SlCompareDialog *self, GFile *file, SlView *view)
{
  SlCompareSide *side =
      view != NULL ? sl_compare_side_new (file, sl_view_get_trace (view), sl_view_get_notes (view))
                   : sl_compare_side_new (file, NULL, NULL);

  g_ptr_array_add (self->candidates, side);
  gtk_string_list_append (self->names, side->name);
  return self->candidates->len - 1;
}

static void
on_chosen (SlCompareDialog *self, GListModel *files, gpointer data)
{
  g_autoptr (GFile) file = g_list_model_get_item (files, 0);

  adw_combo_row_set_selected (self->browsing, add_candidate (self, file, NULL));
  update (self);
}

static void
browse (SlCompareDialog *self, GtkWidget *button, SlFileChoice choice)
{
  const SlCompareSide *side;

  self->browsing = ADW_COMBO_ROW (gtk_widget_get_ancestor (button, ADW_TYPE_COMBO_ROW));
  if ((side = get_choice (self, self->browsing)) != NULL)
    choice.beside = side->file;
  sl_widget_choose_files (GTK_WIDGET (self), &choice, (SlChosenFunc) on_chosen);
}

static void
browse_files (SlCompareDialog *self, GtkWidget *button)
{
  browse (self, button,
          (SlFileChoice){ .title = _ ("Choose a File"), .action = GTK_FILE_CHOOSER_ACTION_OPEN });
}

static void
browse_folders (SlCompareDialog *self, GtkWidget *button)
{
  browse (self, button,
          (SlFileChoice){ .title = _ ("Choose a Build Folder"),
                          .action = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER });
}

static void
add_browse_button (SlCompareDialog *self,
                   AdwComboRow *row,
                   const char *icon,
                   const char *tip,
                   GCallback handler)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", icon, "valign", GTK_ALIGN_CENTER,
                                    "has-frame", FALSE, NULL);

  sl_widget_set_tip (button, tip);
  g_signal_connect_swapped (button, "clicked", handler, self);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
}

static void
on_compare (SlCompareDialog *self)
{
  const SlCompareSide *before = get_choice (self, self->before);
  const SlCompareSide *after = get_choice (self, self->after);

  sl_compare_tab_open (SL_WINDOW (gtk_window_get_transient_for (GTK_WINDOW (self))),
                       sl_compare_side_new (before->file, before->trace, before->notes),
                       sl_compare_side_new (after->file, after->trace, after->notes));
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
sl_compare_dialog_dispose (GObject *object)
{
  g_clear_pointer (&SL_COMPARE_DIALOG (object)->candidates, g_ptr_array_unref);
  G_OBJECT_CLASS (sl_compare_dialog_parent_class)->dispose (object);
}

static void
sl_compare_dialog_class_init (SlCompareDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sl_compare_dialog_dispose;
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/spanlane/Spanlane/compare/sl-compare-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, SlCompareDialog, before);
  gtk_widget_class_bind_template_child (widget_class, SlCompareDialog, after);
  gtk_widget_class_bind_template_child (widget_class, SlCompareDialog, names);
  gtk_widget_class_bind_template_child (widget_class, SlCompareDialog, compare_button);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, on_compare);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
sl_compare_dialog_init (SlCompareDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->candidates = g_ptr_array_new_with_free_func ((GDestroyNotify) sl_compare_side_free);
  for (guint side = 0; side < 2; side++)
    {
      AdwComboRow *row = side == 0 ? self->before : self->after;

      add_browse_button (self, row, "text-x-generic-symbolic", _ ("Choose a File"),
                         G_CALLBACK (browse_files));
      add_browse_button (self, row, "folder-symbolic", _ ("Choose a Build Folder"),
                         G_CALLBACK (browse_folders));
    }
}

static void
add_tab (SlCompareDialog *self, GtkWidget *child)
{
  if (SL_IS_TRACE_TAB (child) && sl_trace_tab_get_trace (SL_TRACE_TAB (child)) != NULL)
    add_candidate (self, sl_trace_tab_get_file (SL_TRACE_TAB (child)),
                   sl_trace_tab_get_view (SL_TRACE_TAB (child)));
  else if (sl_build_tab_get_folder (child) != NULL)
    add_candidate (self, sl_build_tab_get_folder (child), NULL);
}

void
sl_compare_dialog_present (SlWindow *window)
{
  SlCompareDialog *self = g_object_new (SL_TYPE_COMPARE_DIALOG, "transient-for", window, NULL);
  AdwTabView *tabs = sl_window_get_tabs (window);

  for (int i = 0; i < adw_tab_view_get_n_pages (tabs); i++)
    add_tab (self, adw_tab_page_get_child (adw_tab_view_get_nth_page (tabs, i)));
  if (self->candidates->len >= 2)
    {
      adw_combo_row_set_selected (self->before, self->candidates->len - 2);
      adw_combo_row_set_selected (self->after, self->candidates->len - 1);
    }
  update (self);
  gtk_widget_grab_focus (gtk_widget_get_sensitive (self->compare_button)
                             ? self->compare_button
                             : GTK_WIDGET (self->before));
  gtk_window_present (GTK_WINDOW (self));
}
