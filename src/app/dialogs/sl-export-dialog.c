#include "app/dialogs/sl-export-dialog.h"

#include <glib/gi18n.h>

#include "app/saving/sl-picture-tasks.h"
#include "app/widgets/sl-files.h"
#include "app/widgets/sl-painted.h"
#include "app/widgets/sl-widgets.h"
#include "base/sl-strings.h"

#define PREVIEW_WIDTH 1200
#define MAX_PREVIEW_HEIGHT 1200

enum
{
  PART_WHOLE,
  PART_VIEW,
  PART_SELECTION,
};

struct _SlExportDialog
{
  AdwWindow parent_instance;

  GtkWidget *export_button;
  GtkPicture *preview;
  GtkLabel *size;
  GtkEditable *title_row;
  AdwComboRow *format;
  AdwComboRow *part;
  AdwComboRow *scale;
  AdwComboRow *style;
  GtkSpinButton *width;
  GtkSpinButton *legend;

  SlTraceTab *tab;
  SlJob *previewing;
};

G_DEFINE_FINAL_TYPE (SlExportDialog, sl_export_dialog, ADW_TYPE_WINDOW)

static SlRange
get_selected_range (SlView *view)
{
  SlRange range = sl_view_get_range (view);

  return !sl_range_is_empty (range) ? range : sl_view_get_selection_time (view);
}

static SlPictureRequest *
make_request (SlExportDialog *self)
{
  SlView *view = sl_trace_tab_get_view (self->tab);
  SlPictureRequest *request =
      sl_picture_request_new (view, gtk_editable_get_text (self->title_row));
  SlPictureOptions *options = &request->options;
  guint part = adw_combo_row_get_selected (self->part);

  options->format = adw_combo_row_get_selected (self->format);
  options->scale = adw_combo_row_get_selected (self->scale) + 1;
  options->figure.width = gtk_spin_button_get_value_as_int (self->width);
  options->figure.dark = adw_combo_row_get_selected (self->style) == 1;
  options->figure.n_legend_names = (guint) gtk_spin_button_get_value_as_int (self->legend);
  if (part != PART_VIEW)
    options->figure.range = part == PART_SELECTION ? get_selected_range (view) : SL_RANGE_ALL;
  return request;
}

typedef struct
{
  SlPictureRequest *request;
  cairo_surface_t *image;
  double height;
  gboolean is_cut;
} Preview;

static void
draw_preview (gpointer data, SlJob *job, GError **error)
{
  Preview *preview = data;
  const SlPictureOptions *options = &preview->request->options;
  g_autoptr (SlFigure) figure = sl_figure_new (preview->request->chart, &options->figure);
  double scale = CLAMP (PREVIEW_WIDTH / options->figure.width, SL_PICTURE_MIN_SCALE, 2);
  double height = sl_figure_get_height (figure);
  cairo_t *cr;

  preview->height = height * options->scale;
  preview->is_cut = height * scale > MAX_PREVIEW_HEIGHT;
  preview->image =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) (options->figure.width * scale),
                                  (int) MIN (height * scale, MAX_PREVIEW_HEIGHT));
  cr = cairo_create (preview->image);
  cairo_scale (cr, scale, scale);
  sl_figure_paint (figure, cr, scale);
  cairo_destroy (cr);
  sl_picture_check_size (options->figure.width * options->scale, preview->height, error);
}

static void
preview_free (gpointer data)
{
  Preview *preview = data;

  sl_picture_request_free (preview->request);
  g_clear_pointer (&preview->image, cairo_surface_destroy);
  g_free (preview);
}

static void
show_preview (SlExportDialog *self, Preview *preview, const GError *error)
{
  const SlPictureOptions *options = &preview->request->options;
  double shown_scale = options->format == SL_PICTURE_PNG ? options->scale : 1;
  g_autoptr (GdkTexture) texture = sl_painted_take_texture (g_steal_pointer (&preview->image));
  g_autofree char *width = sl_format_count ((guint64) (options->figure.width * shown_scale));
  g_autofree char *height =
      sl_format_count ((guint64) (preview->height / options->scale * shown_scale));
  g_autofree char *size = g_strdup_printf (
      preview->is_cut ? _ ("%s × %s pixels, of which the top is shown") : _ ("%s × %s pixels"),
      width, height);
  const char *problem = error != NULL ? error->message : NULL;

  if (options->figure.range.start >= options->figure.range.end)
    problem = _ ("Select an interval or measure a range first");
  gtk_picture_set_paintable (self->preview, problem == NULL ? GDK_PAINTABLE (texture) : NULL);
  gtk_label_set_text (self->size, problem != NULL ? problem : size);
  gtk_widget_set_sensitive (self->export_button, problem == NULL);
}

static void
update_preview (SlExportDialog *self)
{
  static const SlTaskType type = { draw_preview, (SlDoneFunc) show_preview, preview_free };
  Preview *preview;

  if (self->tab == NULL)
    return;
  preview = g_new0 (Preview, 1);
  preview->request = make_request (self);
  sl_task_start (&self->previewing, self, &type, preview);
}

static void
save (SlExportDialog *self, GListModel *files, gpointer data)
{
  GtkWindow *window = gtk_window_get_transient_for (GTK_WINDOW (self));
  g_autoptr (GFile) file = g_list_model_get_item (files, 0);

  if (self->tab == NULL)
    return;
  sl_picture_request_save (make_request (self), self->tab, file);
  gtk_window_destroy (GTK_WINDOW (self));

  /* When two dialogs close at once, Openbox can hand the focus to the one that is going. */
  gtk_window_present (window);
}

static void
choose_file (SlExportDialog *self)
{
  GFile *file = sl_trace_tab_get_file (self->tab);
  g_autofree char *name = sl_trace_tab_dup_title (self->tab);
  g_autofree char *suggestion = sl_suggest_file_name (
      name, sl_picture_format_get_extension (adw_combo_row_get_selected (self->format)));

  gtk_spin_button_update (self->width);
  gtk_spin_button_update (self->legend);
  sl_widget_choose_files (GTK_WIDGET (self),
                          &(SlFileChoice){ _ ("Export Picture"), GTK_FILE_CHOOSER_ACTION_SAVE,
                                           .suggested_name = suggestion, .beside = file },
                          (SlChosenFunc) save);
}

static void
copy (SlExportDialog *self)
{
  sl_picture_request_copy (make_request (self), self->tab);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
sl_export_dialog_dispose (GObject *object)
{
  SlExportDialog *self = SL_EXPORT_DIALOG (object);

  sl_task_abandon (&self->previewing);
  g_clear_object (&self->tab);
  G_OBJECT_CLASS (sl_export_dialog_parent_class)->dispose (object);
}

static void
sl_export_dialog_class_init (SlExportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sl_export_dialog_dispose;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/spanlane/Spanlane/dialogs/sl-export-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, SlExportDialog, export_button);
  gtk_widget_class_bind_template_child (widget_class, SlExportDialog, preview);
  gtk_widget_class_bind_template_child (widget_class, SlExportDialog, size);
  gtk_widget_class_bind_template_child (widget_class, SlExportDialog, title_row);
  gtk_widget_class_bind_template_child (widget_class, SlExportDialog, format);
  gtk_widget_class_bind_template_child (widget_class, SlExportDialog, part);
  gtk_widget_class_bind_template_child (widget_class, SlExportDialog, scale);
  gtk_widget_class_bind_template_child (widget_class, SlExportDialog, style);
  gtk_widget_class_bind_template_child (widget_class, SlExportDialog, width);
  gtk_widget_class_bind_template_child (widget_class, SlExportDialog, legend);
  gtk_widget_class_bind_template_callback (widget_class, update_preview);
  gtk_widget_class_bind_template_callback (widget_class, choose_file);
  gtk_widget_class_bind_template_callback (widget_class, copy);
}

static void
sl_export_dialog_init (SlExportDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWindow *
sl_export_dialog_new (SlTraceTab *tab)
{

  SlExportDialog *self = g_object_new (SL_TYPE_EXPORT_DIALOG, "transient-for",
                                       gtk_widget_get_root (GTK_WIDGET (tab)), NULL);
  SlView *view = sl_trace_tab_get_view (tab);
  g_autofree char *title = sl_figure_dup_default_title (sl_view_get_trace (view));
  SlRange whole = sl_trace_get_range (sl_view_get_trace (view));

  sl_dialog_fit_size (self, 1160, 620);
  gtk_widget_grab_focus (self->export_button);
  gtk_editable_set_text (self->title_row, title);
  if (!sl_range_is_empty (sl_view_get_range (view)))
    adw_combo_row_set_selected (self->part, PART_SELECTION);
  else if (sl_view_get_viewport (view)->length < (double) (whole.end - whole.start))
    adw_combo_row_set_selected (self->part, PART_VIEW);
  self->tab = g_object_ref (tab);
  update_preview (self);
  return GTK_WINDOW (self);
}
