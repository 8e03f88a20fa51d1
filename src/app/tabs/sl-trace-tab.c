#include <glib/gi18n.h>

#include "app/tabs/sl-trace-tab-private.h"
#include "app/widgets/sl-files.h"
#include "app/widgets/sl-focus.h"
#include "app/widgets/sl-widgets.h"
#include "base/sl-strings.h"

G_DEFINE_FINAL_TYPE (SlTraceTab, sl_trace_tab, ADW_TYPE_BIN)

void
sl_trace_tab_unload (SlTraceTab *self)
{
  sl_task_abandon (&self->job);
  sl_trace_tab_set_following (self, FALSE);
  g_clear_object (&self->keeper);
  if (self->workspace != NULL)
    gtk_box_remove (self->content, GTK_WIDGET (g_steal_pointer (&self->workspace)));
  g_clear_object (&self->view);
  g_hash_table_remove_all (self->copies);
  g_ptr_array_set_size (self->history, 0);
  g_ptr_array_set_size (self->undone, 0);
}

static void
sl_trace_tab_dispose (GObject *object)
{
  sl_trace_tab_unload (SL_TRACE_TAB (object));
  g_clear_object (&SL_TRACE_TAB (object)->watch);
  G_OBJECT_CLASS (sl_trace_tab_parent_class)->dispose (object);
}

static void
sl_trace_tab_finalize (GObject *object)
{
  SlTraceTab *self = SL_TRACE_TAB (object);

  g_object_unref (self->arrangement);
  g_object_unref (self->file);
  g_free (self->stamp);
  sl_read_options_clear (&self->options);
  g_ptr_array_unref (self->found);
  g_ptr_array_unref (self->history);
  g_ptr_array_unref (self->undone);
  g_hash_table_unref (self->copies);
  G_OBJECT_CLASS (sl_trace_tab_parent_class)->finalize (object);
}

static gboolean
sl_trace_tab_grab_focus (GtkWidget *widget)
{
  SlTraceTab *self = SL_TRACE_TAB (widget);

  return self->workspace != NULL && gtk_widget_grab_focus (GTK_WIDGET (self->workspace));
}

static void
sl_trace_tab_class_init (SlTraceTabClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sl_trace_tab_dispose;
  G_OBJECT_CLASS (klass)->finalize = sl_trace_tab_finalize;
  widget_class->grab_focus = sl_trace_tab_grab_focus;
  widget_class->focus = sl_focus_children_in_order;
  g_signal_new ("changed", SL_TYPE_TRACE_TAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("loaded", SL_TYPE_TRACE_TAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("failed", SL_TYPE_TRACE_TAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_ERROR);
  g_signal_new ("saved", SL_TYPE_TRACE_TAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_FILE);

  g_type_ensure (SL_TYPE_JOB_BAR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/spanlane/Spanlane/tabs/sl-trace-tab.ui");
  gtk_widget_class_bind_template_child (widget_class, SlTraceTab, stack);
  gtk_widget_class_bind_template_child (widget_class, SlTraceTab, loading_bar);
  gtk_widget_class_bind_template_child (widget_class, SlTraceTab, error_page);
  gtk_widget_class_bind_template_child (widget_class, SlTraceTab, remedies);
  gtk_widget_class_bind_template_child (widget_class, SlTraceTab, content);
  gtk_widget_class_bind_template_child (widget_class, SlTraceTab, task_bar);
  gtk_widget_class_bind_template_child (widget_class, SlTraceTab, rest_bar);
  gtk_widget_class_bind_template_callback (widget_class, sl_trace_tab_reload);
}

static void
sl_trace_tab_init (SlTraceTab *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->found = g_ptr_array_new_with_free_func (g_free);
  self->history = g_ptr_array_new_with_free_func (g_object_unref);
  self->undone = g_ptr_array_new_with_free_func (g_object_unref);
  self->copies = g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref,
                                        g_object_unref);
  self->problems_banner = sl_banner_new (_ ("Show _Problems"), "win.show-pane::problems");
  self->view_banner = sl_banner_new (_ ("Show _Notes"), "win.show-pane::notes");
  gtk_box_prepend (self->content, GTK_WIDGET (self->problems_banner));
  gtk_box_prepend (self->content, GTK_WIDGET (self->view_banner));
  self->rest_banner = sl_banner_new (_ ("_Reload"), "win.reload");
  gtk_box_prepend (self->content, GTK_WIDGET (self->rest_banner));
}

void
sl_trace_tab_show_problems (SlTraceTab *self, SlTrace *trace)
{
  guint64 count = sl_problems_get_total (sl_trace_get_problems (trace));
  g_autofree char *number = sl_format_count (count);
  g_autofree char *message =
      g_strdup_printf (ngettext ("%s thing in this file was skipped or guessed",
                                 "%s things in this file were skipped or guessed", count),
                       number);

  sl_banner_show (self->problems_banner, count > 0 ? message : NULL);
}

static void
show_trace (SlTraceTab *self)
{
  sl_view_set_trace (self->view, sl_trace_tab_get_trace (self));
  g_signal_emit_by_name (self, "changed");
}

gboolean
sl_trace_tab_start_task (SlTraceTab *self,
                         const char *activity,
                         const SlTaskType *type,
                         gpointer data)
{
  if (sl_trace_tab_is_busy (self))
    {
      sl_widget_toast (self, _ ("This trace is busy. Wait, or cancel what it is doing"));
      type->free_data (data);
      return FALSE;
    }
  self->task_type = type;
  self->task_data = data;
  sl_task_start (&self->job, self, type, data);
  if (self->view == NULL)
    sl_job_bar_follow (self->loading_bar, &self->job, activity);
  else
    sl_job_bar_follow (self->n_early_bytes > 0 ? self->rest_bar : self->task_bar, &self->job,
                       activity);
  return TRUE;
}

gboolean
sl_trace_tab_is_busy (SlTraceTab *self)
{
  return self->job != NULL;
}

gpointer
sl_trace_tab_get_task_data (SlTraceTab *self, const SlTaskType *type)
{
  return self->job != NULL && self->task_type == type ? self->task_data : NULL;
}

SlViewState *
sl_trace_tab_dup_state (SlTraceTab *self, SlTrace *trace)
{
  return sl_keeper_dup_state (self->keeper, trace);
}

SlTraceTab *
sl_trace_tab_new (GFile *file, const SlReadOptions *options, SlArrangement *arrangement)
{
  SlTraceTab *self = g_object_new (SL_TYPE_TRACE_TAB, NULL);
  SlBanner *banner = sl_banner_new (_ ("_Reload"), "win.reload");

  sl_trace_tab_add_banner (self, banner);
  self->watch = sl_file_watch_new (file, banner, &self->job);
  g_signal_connect_object (self, "map", G_CALLBACK (sl_file_watch_check), self->watch,
                           G_CONNECT_SWAPPED);
  self->file = g_object_ref (file);
  self->arrangement = g_object_ref (arrangement);
  if (options != NULL)
    sl_read_options_copy (&self->options, options);
  self->has_options = options != NULL;
  sl_trace_tab_reload (self);
  return self;
}

void
sl_trace_tab_add_banner (SlTraceTab *self, SlBanner *banner)
{
  gtk_box_prepend (self->content, GTK_WIDGET (banner));
}

GFile *
sl_trace_tab_get_file (SlTraceTab *self)
{
  return self->file;
}

const SlReadOptions *
sl_trace_tab_get_options (SlTraceTab *self)
{
  return &self->options;
}

char *
sl_trace_tab_dup_title (SlTraceTab *self)
{
  return sl_file_dup_title (self->file);
}

gboolean
sl_trace_tab_is_loading (SlTraceTab *self)
{
  return (self->view == NULL || self->n_early_bytes > 0) && self->job != NULL;
}

gboolean
sl_trace_tab_is_whole (SlTraceTab *self)
{
  return self->view != NULL && self->n_early_bytes == 0;
}

SlTrace *
sl_trace_tab_get_trace (SlTraceTab *self)
{
  return self->history->len > 0 ? self->history->pdata[self->history->len - 1] : NULL;
}

SlView *
sl_trace_tab_get_view (SlTraceTab *self)
{
  return self->view;
}

SlWorkspace *
sl_trace_tab_get_workspace (SlTraceTab *self)
{
  return self->workspace;
}

/* A banner that the user has closed stays closed unless there is something new to say. */
static void
follow_problems (SlTraceTab *self, SlTrace *old, SlTrace *next)
{
  if (sl_problems_get_total (sl_trace_get_problems (next)) !=
      sl_problems_get_total (sl_trace_get_problems (old)))
    sl_trace_tab_show_problems (self, next);
}

void
sl_trace_tab_change_trace (SlTraceTab *self, SlTrace *trace)
{
  sl_trace_tab_set_following (self, FALSE);
  follow_problems (self, sl_trace_tab_get_trace (self), trace);
  g_ptr_array_set_size (self->undone, 0);
  g_ptr_array_add (self->history, g_object_ref (trace));
  show_trace (self);
}

gboolean
sl_trace_tab_can_undo (SlTraceTab *self)
{
  return self->history->len > 1;
}

static gboolean
is_copy_of (gpointer file, gpointer held, gpointer trace)
{
  return held == trace;
}

void
sl_trace_tab_undo (SlTraceTab *self)
{
  if (!sl_trace_tab_can_undo (self) || sl_trace_tab_is_busy (self))
    return;
  follow_problems (self, sl_trace_tab_get_trace (self),
                   self->history->pdata[self->history->len - 2]);
  g_ptr_array_add (self->undone, g_ptr_array_steal_index (self->history, self->history->len - 1));
  show_trace (self);
}

gboolean
sl_trace_tab_can_redo (SlTraceTab *self)
{
  return self->undone->len > 0;
}

void
sl_trace_tab_redo (SlTraceTab *self)
{
  if (!sl_trace_tab_can_redo (self) || sl_trace_tab_is_busy (self))
    return;
  follow_problems (self, sl_trace_tab_get_trace (self), self->undone->pdata[self->undone->len - 1]);
  g_ptr_array_add (self->history, g_ptr_array_steal_index (self->undone, self->undone->len - 1));
  show_trace (self);
}

gboolean
sl_trace_tab_is_modified (SlTraceTab *self)
{
  SlTrace *trace = sl_trace_tab_get_trace (self);

  return trace != NULL && g_hash_table_find (self->copies, is_copy_of, trace) == NULL;
}

void
sl_trace_tab_note_saved (SlTraceTab *self, GFile *file, SlTrace *trace, gboolean holds_notes)
{
  g_signal_emit_by_name (self, "saved", file);
  if (trace == NULL)
    return;
  g_hash_table_insert (self->copies, g_object_ref (file), g_object_ref (trace));
  sl_keeper_note_saved (self->keeper, file, trace, holds_notes);
  sl_file_watch_note_saved (self->watch, file);
  g_signal_emit_by_name (self, "changed");
}

const char *
sl_trace_tab_find_copy (SlTraceTab *self)
{
  g_autoptr (GList) files = g_hash_table_get_keys (self->copies);

  for (const GList *link = files; link != NULL; link = link->next)
    if (g_hash_table_lookup (self->copies, link->data) == sl_trace_tab_get_trace (self) &&
        g_file_is_native (link->data) &&
        !g_str_has_suffix (g_file_peek_path (link->data), SL_VIEW_EXTENSION))
      return g_file_peek_path (link->data);
  return NULL;
}

void
sl_trace_tab_list_files (SlTraceTab *self, GPtrArray *files)
{
  g_autoptr (GList) copies = g_hash_table_get_keys (self->copies);

  if (!g_hash_table_contains (self->copies, self->file))
    g_ptr_array_add (files, g_object_ref (self->file));
  for (const GList *link = copies; link != NULL; link = link->next)
    g_ptr_array_add (files, g_object_ref (link->data));
}

void
sl_trace_tab_note_replaced (SlTraceTab *self, GFile *file)
{
  if (g_file_equal (file, self->file))
    {
      sl_read_options_clear (&self->options);
      self->is_file_replaced = TRUE;
    }
  if (g_hash_table_remove (self->copies, file))
    g_signal_emit_by_name (self, "changed");
}

SlFileWatch *
sl_trace_tab_get_watch (SlTraceTab *self)
{
  return self->watch;
}

SlClosing
sl_trace_tab_get_closing (SlTraceTab *self)
{
  return self->closing;
}

void
sl_trace_tab_set_closing (SlTraceTab *self, SlClosing closing)
{
  self->closing = closing;
}

GtkWidget *
sl_trace_tab_add_remedy (SlTraceTab *self, const char *label, void (*clicked) (SlTraceTab *tab))
{
  GtkWidget *button = gtk_button_new_with_mnemonic (label);

  gtk_widget_add_css_class (button, "pill");
  gtk_widget_set_visible (button, FALSE);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (clicked), self);
  gtk_box_append (self->remedies, button);
  return button;
}
