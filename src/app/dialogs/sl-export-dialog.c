#include "app/dialogs/sl-export-dialog.h"

#include <glib/gi18n.h>

#include "app/panes/sl-key-chooser.h"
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

#define POINTS_PER_CM (72 / 2.54)

/* In the order of the list, and in points. The first is measured in pixels. */
static const struct
{
  double width;
  double height;
  double font_size;
  guint n_legend_names;
} papers[] = { { 0, 0, 8, 15 }, { 241, 0, 7, 6 }, { 482, 0, 8, 12 }, { 960, 540, 13, 10 } };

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

  AdwComboRow *paper;
  AdwComboRow *color_by;
  GtkSpinButton *font_size;
  GtkSwitch *one_axis;
  GtkSwitch *from_start;
  GtkSwitch *shares;
  GtkWidget *width_row;
  GtkWidget *font_row;

  GtkWidget *tab;
  SlPictureRequest *base;
  SlRange selected;
  SlJob *previewing;
};

G_DEFINE_FINAL_TYPE (SlExportDialog, sl_export_dialog, ADW_TYPE_WINDOW)

static SlRange
get_selected_range (SlView *view)
{
  SlRange range = sl_view_get_range (view);

  return !sl_range_is_empty (range) ? range : sl_view_get_selection_time (view);
}

/* A last row has the window's own choice, if that is none of the usual. */
static const char *
get_color_by (SlExportDialog *self)
{
  SlKeyKind kind = adw_combo_row_get_selected (self->color_by);

  if (kind > SL_KEY_LANE)
    return self->base->color_by;
  return kind != SL_KEY_NAME ? g_intern_string (sl_key_for_kind (kind)) : NULL;
}

static void
show_color_by (SlExportDialog *self, const char *key)
{
  SlKeyKind kind = sl_key_get_kind (key);

  if (kind > SL_KEY_LANE)
    gtk_string_list_take (GTK_STRING_LIST (adw_combo_row_get_model (self->color_by)),
                          sl_key_dup_choice (key));
  adw_combo_row_set_selected (self->color_by, MIN (kind, SL_KEY_LANE + 1));
}

static SlPictureRequest *
make_request (SlExportDialog *self, GError **error)
{
  SlPictureRequest *request =
      sl_picture_request_dup (self->base, gtk_editable_get_text (self->title_row));
  SlPictureOptions *options = &request->options;
  guint part = adw_combo_row_get_selected (self->part);
  guint paper = adw_combo_row_get_selected (self->paper);

  request->color_by = get_color_by (self);
  options->format = adw_combo_row_get_selected (self->format);
  options->scale = adw_combo_row_get_selected (self->scale) + 1;
  options->figure.width = gtk_spin_button_get_value_as_int (self->width);
  options->figure.dark = adw_combo_row_get_selected (self->style) == 1;
  options->figure.n_legend_names = (guint) gtk_spin_button_get_value_as_int (self->legend);
  options->figure.has_one_axis = gtk_switch_get_active (self->one_axis);
  options->figure.counts_from_start = gtk_switch_get_active (self->from_start);
  options->figure.hides_shares = !gtk_switch_get_active (self->shares);
  if (part != PART_VIEW)
    options->figure.range = part == PART_SELECTION ? self->selected : SL_RANGE_ALL;
  if (paper > 0 &&
      !sl_picture_options_set_print (options, papers[paper].width, papers[paper].height,
                                     gtk_spin_button_get_value (self->font_size), error))
    options->figure.width = SL_FIGURE_MIN_PRINT_WIDTH;
  return request;
}

typedef struct
{
  SlPictureRequest *request;
  cairo_surface_t *image;
  double height;
  gboolean is_cut;
  GError *error; /* of the options */
} Preview;

static void
draw_preview (gpointer data, SlJob *job, GError **error)
{
  Preview *preview = data;
  const SlPictureOptions *options = &preview->request->options;
  g_autoptr (SlFigure) figure = sl_picture_request_make_figure (preview->request);
  double scale = CLAMP (PREVIEW_WIDTH / options->figure.width, SL_PICTURE_MIN_SCALE, 3);
  double height = sl_figure_get_height (figure);
  cairo_t *cr;

  preview->height = height;
  preview->is_cut = height * scale > MAX_PREVIEW_HEIGHT;
  preview->image =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) (options->figure.width * scale),
                                  (int) MIN (height * scale, MAX_PREVIEW_HEIGHT));
  cr = cairo_create (preview->image);
  cairo_scale (cr, scale, scale);
  sl_figure_paint (figure, cr, scale);
  cairo_destroy (cr);
  if (preview->error != NULL)
    g_propagate_error (error, g_steal_pointer (&preview->error));
  else
    sl_picture_check_size (figure, options, error);
}

static void
preview_free (gpointer data)
{
  Preview *preview = data;

  sl_picture_request_free (preview->request);
  g_clear_error (&preview->error);
  g_clear_pointer (&preview->image, cairo_surface_destroy);
  g_free (preview);
}

static char *
dup_size (const Preview *preview)
{
  const SlPictureOptions *options = &preview->request->options;
  double scale = options->format == SL_PICTURE_PNG ? options->scale : 1;
  double cm = options->points_per_pixel / POINTS_PER_CM;
  g_autofree char *width = sl_format_count ((guint64) (options->figure.width * scale));
  g_autofree char *height = sl_format_count ((guint64) (preview->height * scale));

  if (cm > 0)
    return g_strdup_printf (preview->is_cut ? _ ("%.1f × %.1f cm, of which the top is shown")
                                            : _ ("%.1f × %.1f cm"),
                            options->figure.width * cm, preview->height * cm);
  return g_strdup_printf (preview->is_cut ? _ ("%s × %s pixels, of which the top is shown")
                                          : _ ("%s × %s pixels"),
                          width, height);
}

static void
show_preview (SlExportDialog *self, Preview *preview, const GError *error)
{
  const SlPictureOptions *options = &preview->request->options;
  g_autoptr (GdkTexture) texture = sl_painted_take_texture (g_steal_pointer (&preview->image));
  g_autofree char *size = dup_size (preview);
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
  preview->request = make_request (self, &preview->error);
  sl_task_start (&self->previewing, self, &type, preview);
}

static void
apply_paper (SlExportDialog *self)
{
  guint paper = adw_combo_row_get_selected (self->paper);

  gtk_widget_set_visible (self->width_row, paper == 0);
  gtk_widget_set_visible (self->font_row, paper > 0);
  gtk_spin_button_set_value (self->font_size, papers[paper].font_size);
  gtk_spin_button_set_value (self->legend, papers[paper].n_legend_names);
  gtk_switch_set_active (self->one_axis, paper > 0);
  update_preview (self);
}

static void
save (SlExportDialog *self, GListModel *files, gpointer data)
{
  GtkWindow *window = gtk_window_get_transient_for (GTK_WINDOW (self));
  g_autoptr (GFile) file = g_list_model_get_item (files, 0);

  if (self->tab == NULL)
    return;
  sl_picture_request_save (make_request (self, NULL), self->tab, file);
  gtk_window_destroy (GTK_WINDOW (self));

  /* When two dialogs close at once, Openbox can hand the focus to the one that is going. */
  gtk_window_present (window);
}

static void
choose_file (SlExportDialog *self)
{
  GFile *file =
      SL_IS_TRACE_TAB (self->tab) ? sl_trace_tab_get_file (SL_TRACE_TAB (self->tab)) : NULL;
  /* Translators: the name of a file. */
  g_autofree char *name = file != NULL ? sl_file_dup_title (file) : g_strdup (_ ("comparison"));
  g_autofree char *suggestion = sl_suggest_file_name (
      name, sl_picture_format_get_extension (adw_combo_row_get_selected (self->format)));

  gtk_spin_button_update (self->width);
  gtk_spin_button_update (self->font_size);
  gtk_spin_button_update (self->legend);
  sl_widget_choose_files (GTK_WIDGET (self),
                          &(SlFileChoice){ _ ("Export Picture"), GTK_FILE_CHOOSER_ACTION_SAVE,
                                           .suggested_name = suggestion, .beside = file },
                          (SlChosenFunc) save);
}

static void
copy (SlExportDialog *self)
{
  sl_picture_request_copy (make_request (self, NULL), self->tab);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
sl_export_dialog_dispose (GObject *object)
{
  SlExportDialog *self = SL_EXPORT_DIALOG (object);

  sl_task_abandon (&self->previewing);
  g_clear_object (&self->tab);
  g_clear_pointer (&self->base, sl_picture_request_free);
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
  gtk_widget_class_bind_template_child (widget_class, SlExportDialog, paper);
  gtk_widget_class_bind_template_child (widget_class, SlExportDialog, color_by);
  gtk_widget_class_bind_template_child (widget_class, SlExportDialog, font_size);
  gtk_widget_class_bind_template_child (widget_class, SlExportDialog, one_axis);
  gtk_widget_class_bind_template_child (widget_class, SlExportDialog, from_start);
  gtk_widget_class_bind_template_child (widget_class, SlExportDialog, shares);
  gtk_widget_class_bind_template_child (widget_class, SlExportDialog, width_row);
  gtk_widget_class_bind_template_child (widget_class, SlExportDialog, font_row);
  gtk_widget_class_bind_template_callback (widget_class, apply_paper);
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
sl_export_dialog_new (GtkWidget *tab, SlView *view, SlPictureRequest *request)
{
  SlExportDialog *self =
      g_object_new (SL_TYPE_EXPORT_DIALOG, "transient-for", gtk_widget_get_root (tab), NULL);
  SlRange whole = sl_view_get_limits (view);

  self->base = request;
  self->selected = get_selected_range (view);
  sl_dialog_fit_size (self, 1160, 720);
  gtk_widget_grab_focus (self->export_button);
  gtk_editable_set_text (self->title_row, request->options.figure.title);
  show_color_by (self, sl_chart_settings_get_color_by (&request->chart->settings));
  if (!sl_range_is_empty (sl_view_get_range (view)))
    adw_combo_row_set_selected (self->part, PART_SELECTION);
  else if (sl_view_get_viewport (view)->length < (double) (whole.end - whole.start))
    adw_combo_row_set_selected (self->part, PART_VIEW);
  self->tab = g_object_ref (tab);
  update_preview (self);
  return GTK_WINDOW (self);
}
