#include "app/saving/sl-write-task.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-files.h"
#include "app/widgets/sl-widgets.h"
#include "app/window/sl-window.h"

typedef struct
{
  const SlWriteType *type;
  gpointer data;
  GFile *file;
  SlJob *job; /* only outside a tab */
  GApplication *held;
  GPtrArray *in_use;   /* GFile: those that tabs depend on */
  GPtrArray *replaced; /* those among them that turned out to be the written file */
} Writing;

static void
writing_free (gpointer data)
{
  Writing *writing = data;

  writing->type->free_data (writing->data);
  g_clear_object (&writing->job);
  g_clear_pointer (&writing->held, g_application_release);
  g_object_unref (writing->file);
  g_ptr_array_unref (writing->replaced);
  g_ptr_array_unref (writing->in_use);
  g_free (writing);
}

static GPtrArray *
list_trace_tabs (GtkWidget *widget)
{
  GtkRoot *window = gtk_widget_get_root (widget);
  AdwTabView *tabs = window != NULL ? sl_window_get_tabs (SL_WINDOW (window)) : NULL;
  GPtrArray *trace_tabs = g_ptr_array_new ();

  for (int i = 0; tabs != NULL && i < adw_tab_view_get_n_pages (tabs); i++)
    {
      GtkWidget *child = adw_tab_page_get_child (adw_tab_view_get_nth_page (tabs, i));

      if (SL_IS_TRACE_TAB (child))
        g_ptr_array_add (trace_tabs, child);
    }
  return trace_tabs;
}

static GPtrArray *
take_stamps (const GPtrArray *files)
{
  GPtrArray *stamps = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < files->len; i++)
    g_ptr_array_add (stamps, sl_file_dup_stamp (files->pdata[i]));
  return stamps;
}

/* Behind a portal one file has several paths and inodes, but it changes under all of them. */
static void
find_replaced (Writing *writing, const GPtrArray *before)
{
  g_autoptr (GPtrArray) after = take_stamps (writing->in_use);
  g_autofree char *written = sl_file_dup_stamp (writing->file);

  for (guint i = 0; written != NULL && i < after->len; i++)
    if (g_file_equal (writing->in_use->pdata[i], writing->file) ||
        (g_strcmp0 (after->pdata[i], written) == 0 && g_strcmp0 (before->pdata[i], written) != 0))
      g_ptr_array_add (writing->replaced, writing->in_use->pdata[i]);
}

static void
write_file (gpointer data, SlJob *job, GError **error)
{
  Writing *writing = data;
  g_autoptr (GPtrArray) before = take_stamps (writing->in_use);
  g_autofree char *name = sl_file_dup_title (writing->file);

  if (g_file_peek_path (writing->file) == NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 _ ("%s: choose a folder on this computer"), name);
  else
    writing->type->write (writing->data, g_file_peek_path (writing->file), job, error);
  if (*error == NULL)
    find_replaced (writing, before);
}

static void
on_written (gpointer tab, gpointer data, const GError *error)
{
  const Writing *writing = data;
  g_autoptr (GPtrArray) trace_tabs = list_trace_tabs (tab);

  for (guint i = 0; i < trace_tabs->len; i++)
    for (guint k = 0; k < writing->replaced->len; k++)
      sl_trace_tab_note_replaced (trace_tabs->pdata[i], writing->replaced->pdata[k]);
  if (gtk_widget_get_root (tab) != NULL)
    writing->type->done (tab, writing->data, writing->file, error);
}

static const SlTaskType task_type = { write_file, on_written, writing_free };

void
sl_write_task_start (gpointer widget, GFile *file, const SlWriteType *type, gpointer data)
{
  gpointer tab = gtk_widget_get_ancestor (widget, SL_TYPE_TRACE_TAB);
  GtkRoot *window = gtk_widget_get_root (widget);
  g_autoptr (GPtrArray) trace_tabs = list_trace_tabs (widget);
  g_autofree char *name = sl_file_dup_title (file);
  g_autofree char *activity = g_strdup_printf (
      type->kind == SL_WRITES_TRACE ? _ ("Saving %s…") : _ ("Exporting %s…"), name);
  Writing *writing = g_new (Writing, 1);

  *writing = (Writing){ type, data, g_object_ref (file),
                        .in_use = g_ptr_array_new_with_free_func (g_object_unref),
                        .replaced = g_ptr_array_new () };
  for (guint i = 0; i < trace_tabs->len; i++)
    sl_trace_tab_list_files (trace_tabs->pdata[i], writing->in_use);
  if (window == NULL)
    writing_free (writing);
  else if (tab == NULL)
    {
      writing->held = G_APPLICATION (gtk_window_get_application (GTK_WINDOW (window)));
      g_application_hold (writing->held);
      sl_task_start (&writing->job, window, &task_type, writing);
    }
  else
    sl_trace_tab_start_task (tab, activity, &task_type, writing);
}

const SlWriteType *
sl_write_task_get_running (SlTraceTab *tab)
{
  const Writing *writing = sl_trace_tab_get_task_data (tab, &task_type);

  return writing != NULL ? writing->type : NULL;
}

void
sl_write_task_report_export (gpointer widget, gpointer data, GFile *file, const GError *error)
{
  g_autofree char *name = sl_file_dup_title (file);
  g_autofree char *message = g_strdup_printf (_ ("Exported %s"), name);

  if (error != NULL)
    sl_widget_report (widget, _ ("Could Not Export"), error);
  else
    sl_widget_toast (widget, message);
}
