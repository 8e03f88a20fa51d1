#include "app/dialogs/sl-import-dialog.h"

#include <glib/gi18n.h>

#include "app/dialogs/sl-import-form.h"
#include "app/dialogs/sl-import-result.h"
#include "app/widgets/sl-files.h"
#include "app/widgets/sl-task.h"
#include "app/widgets/sl-widgets.h"
#include "views/sl-view-state.h"

struct _SlImportDialog
{
  AdwWindow parent_instance;

  AdwWindowTitle *heading;
  GtkSpinner *spinner;
  GtkWidget *import_button;
  SlImportForm *form;
  SlImportResult *result;

  GFile *file;
  GWeakRef owner;
  SlImportFunc accepted;
  SlReadOptions shown; /* those of the preview */
  SlJob *job;
  gboolean has_tried;
};

G_DEFINE_FINAL_TYPE (SlImportDialog, sl_import_dialog, ADW_TYPE_WINDOW)

typedef struct
{
  GFile *file;
  SlReadOptions options;
  SlPreview *preview;
  SlChart *chart;
} Trial;

static void
try_options (gpointer data, SlJob *job, GError **error)
{
  Trial *trial = data;
  g_autofree char *name = sl_file_dup_title (trial->file);
  g_autoptr (SlViewState) state = sl_view_state_new ();

  trial->preview = sl_preview_new (trial->file, name, &trial->options, job);
  if (trial->preview->trace == NULL)
    return;
  sl_view_state_fit (state, trial->preview->trace);
  trial->chart = sl_chart_new (trial->preview->trace, &state->settings, NULL);
}

static void
on_tried (SlImportDialog *self, Trial *trial, const GError *error)
{
  gtk_spinner_stop (self->spinner);
  gtk_widget_set_sensitive (self->import_button, trial->chart != NULL);
  if (!self->has_tried)
    gtk_widget_grab_focus (self->import_button);
  self->has_tried = TRUE;
  sl_import_form_follow (self->form, trial->preview);
  sl_import_result_show (self->result, trial->preview, trial->chart);
  sl_read_options_clear (&self->shown);
  sl_read_options_copy (&self->shown, &trial->preview->options);
}

static void
trial_free (gpointer data)
{
  Trial *trial = data;

  g_object_unref (trial->file);
  sl_read_options_clear (&trial->options);
  g_clear_pointer (&trial->preview, sl_preview_free);
  g_clear_pointer (&trial->chart, sl_chart_unref);
  g_free (trial);
}

static void
refresh (SlImportDialog *self)
{
  static const SlTaskType type = { try_options, (SlDoneFunc) on_tried, trial_free };
  Trial *trial = g_new0 (Trial, 1);
  gboolean is_valid = sl_import_form_get_options (self->form, &trial->options);

  trial->file = g_object_ref (self->file);
  gtk_widget_set_sensitive (self->import_button, FALSE);
  gtk_spinner_set_spinning (self->spinner, is_valid);
  sl_task_abandon (&self->job);
  if (is_valid)
    sl_task_start (&self->job, self, &type, trial);
  else
    trial_free (trial);
}

static void
on_import (SlImportDialog *self)
{
  g_autoptr (GtkWidget) owner = g_weak_ref_get (&self->owner);

  if (owner != NULL && gtk_widget_get_root (owner) != NULL)
    self->accepted (owner, self->file, &self->shown);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
sl_import_dialog_dispose (GObject *object)
{
  SlImportDialog *self = SL_IMPORT_DIALOG (object);

  sl_task_abandon (&self->job);
  g_clear_object (&self->file);
  sl_read_options_clear (&self->shown);
  g_weak_ref_set (&self->owner, NULL);
  G_OBJECT_CLASS (sl_import_dialog_parent_class)->dispose (object);
}

static void
sl_import_dialog_class_init (SlImportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sl_import_dialog_dispose;
  g_type_ensure (SL_TYPE_IMPORT_FORM);
  g_type_ensure (SL_TYPE_IMPORT_RESULT);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/spanlane/Spanlane/dialogs/sl-import-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, SlImportDialog, heading);
  gtk_widget_class_bind_template_child (widget_class, SlImportDialog, spinner);
  gtk_widget_class_bind_template_child (widget_class, SlImportDialog, import_button);
  gtk_widget_class_bind_template_child (widget_class, SlImportDialog, form);
  gtk_widget_class_bind_template_child (widget_class, SlImportDialog, result);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
  gtk_widget_class_bind_template_callback (widget_class, on_import);
}

static void
sl_import_dialog_init (SlImportDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

SlImportDialog *
sl_import_dialog_present (GtkWidget *owner,
                          GFile *file,
                          const SlReadOptions *options,
                          SlImportFunc accepted)
{
  SlImportDialog *self =
      g_object_new (SL_TYPE_IMPORT_DIALOG, "transient-for", gtk_widget_get_root (owner), NULL);
  g_autofree char *name = sl_file_dup_title (file);

  self->file = g_object_ref (file);
  self->accepted = accepted;
  g_weak_ref_set (&self->owner, owner);
  sl_dialog_fit_size (self, 960, 640);
  adw_window_title_set_subtitle (self->heading, name);
  if (options != NULL)
    sl_import_form_set_options (self->form, options);
  refresh (self);
  gtk_window_present (GTK_WINDOW (self));
  return self;
}
