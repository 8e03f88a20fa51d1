#include "app/panes/sl-query-pane.h"

#include <glib/gi18n.h>

#include "app/panes/sl-pane.h"
#include "app/panes/sl-query-menus.h"
#include "app/report/sl-table-view.h"
#include "app/widgets/sl-row-list.h"
#include "app/widgets/sl-task.h"
#include "app/widgets/sl-widgets.h"
#include "base/sl-strings.h"

#define EDITOR_SHARE 0.36
#define MAX_MESSAGE_LENGTH 1000

struct _SlQueryPane
{
  AdwBin parent_instance;

  GtkPaned *halves;
  GtkBox *bar;
  GtkButton *run_button;
  GtkTextView *editor;
  AdwBin *outcome;
  GtkTextTag *fault;

  SlView *view;
  SlJob *running;
  SlQueryResult *result;
  char *sql;    /* of that result */
  char *filter; /* under which it was asked, or NULL */
};

G_DEFINE_FINAL_TYPE (SlQueryPane, sl_query_pane, ADW_TYPE_BIN)

typedef struct
{
  SlHeldScope held;
  char *sql;
  SlQueryResult *result;
  SlReportTable *table;
} Running;

static void
run_query (gpointer data, SlJob *job, GError **error)
{
  Running *running = data;

  running->result =
      sl_query_run (running->held.chart->trace, running->held.scope, running->sql, job, error);
  if (running->result != NULL)
    running->table = sl_query_result_tabulate (running->result);
}

static void
running_free (gpointer data)
{
  Running *running = data;

  sl_held_scope_clear (&running->held);
  g_free (running->sql);
  g_clear_pointer (&running->result, sl_query_result_unref);
  g_clear_object (&running->table);
  g_free (running);
}

static char *
dup_text (SlQueryPane *self)
{
  char *text;

  g_object_get (gtk_text_view_get_buffer (self->editor), "text", &text, NULL);
  return text;
}

/* Whatever stood there goes, and with it the result. */
static void
show_outcome (SlQueryPane *self, GtkWidget *widget)
{
  gboolean is_running = self->running != NULL;

  g_clear_pointer (&self->result, sl_query_result_unref);
  g_clear_pointer (&self->sql, g_free);
  adw_bin_set_child (self->outcome, widget);
  gtk_button_set_label (self->run_button, is_running ? _ ("_Cancel") : _ ("R_un"));
  gtk_widget_set_css_classes (
      GTK_WIDGET (self->run_button),
      (const char *[]){ "text-button", is_running ? NULL : "suggested-action", NULL });
}

static void
unmark (SlQueryPane *self)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->editor);
  GtkTextIter start;
  GtkTextIter end;

  gtk_text_buffer_get_bounds (buffer, &start, &end);
  gtk_text_buffer_remove_tag (buffer, self->fault, &start, &end);
}

static void
show_error (SlQueryPane *self, const char *sql, const GError *error)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->editor);
  g_autofree char *message = sl_shorten (error->message, MAX_MESSAGE_LENGTH);
  g_autofree char *text = dup_text (self);
  GtkWidget *label = sl_placeholder_new (message);
  GtkTextIter start;
  GtkTextIter end;
  SlPassage place;

  gtk_widget_set_css_classes (label, (const char *[]){ "error", NULL });
  gtk_label_set_wrap_mode (GTK_LABEL (label), PANGO_WRAP_WORD_CHAR);
  show_outcome (self, label);
  if (!sl_mistake_get_place (error, &place) || !g_str_equal (text, sql))
    return;
  gtk_text_buffer_get_iter_at_offset (buffer, &start,
                                      (int) g_utf8_pointer_to_offset (sql, sql + place.start));
  gtk_text_buffer_get_iter_at_offset (buffer, &end,
                                      (int) g_utf8_pointer_to_offset (sql, sql + place.end));
  gtk_text_buffer_apply_tag (buffer, self->fault, &start, &end);
  gtk_text_view_scroll_to_iter (self->editor, &start, 0, FALSE, 0, 0);
}

/* A moment has no length to zoom to. */
static void
follow_row (SlQueryPane *self, SlReportRow *row, SlReveal how)
{
  SlTarget target = row != NULL ? sl_report_table_locate (sl_report_row_get_table (row),
                                                          sl_report_row_get_position (row))
                                : SL_NO_TARGET;
  SlViewport viewport = *sl_view_get_viewport (self->view);

  if (target.item != SL_NO_ITEM)
    sl_view_reveal_item (self->view, target.item, how);
  else if (target.range.start < target.range.end ||
           (target.range.start == target.range.end && how == SL_REVEAL_FIT))
    sl_view_fit (self->view, target.range);
  else if (target.range.start == target.range.end)
    sl_view_set_viewport (
        self->view, (SlViewport){ target.range.start, -viewport.length / 2, viewport.length });
}

static void
on_row_selected (SlQueryPane *self, SlReportRow *row)
{
  follow_row (self, row, SL_REVEAL_LEGIBLE);
}

static void
on_row_activated (SlQueryPane *self, SlReportRow *row)
{
  follow_row (self, row, SL_REVEAL_FIT);
}

static char *
dup_caption (const Running *running)
{
  guint n_rows = sl_query_result_count_rows (running->result);
  g_autofree char *count = sl_format_count (n_rows);
  g_autofree char *most = sl_format_count (SL_ROW_LIST_MAX);
  g_autofree char *scope = sl_held_scope_describe (&running->held);
  g_autofree char *rows = n_rows > SL_ROW_LIST_MAX
                              ? g_strdup_printf (_ ("The first %s of %s rows"), most, count)
                              : g_strdup_printf (ngettext ("%s row", "%s rows", n_rows), count);

  return sl_scope_is_all (running->held.scope) && !sl_trace_is_partial (running->held.chart->trace)
             ? g_steal_pointer (&rows)
             : g_strjoin (" · ", rows, scope, NULL);
}

static GtkWidget *
make_table (SlQueryPane *self, const Running *running)
{
  SlTableView *table = sl_table_view_new (FALSE);
  g_autofree char *caption = dup_caption (running);
  g_autofree char *name = sl_trace_dup_name (running->held.chart->trace);

  gtk_label_set_text (sl_table_view_get_caption (table), caption);
  gtk_widget_add_css_class (GTK_WIDGET (sl_table_view_get_caption (table)), "heading");
  if (sl_query_result_has_times (running->result))
    sl_table_view_add_end (table, g_object_new (GTK_TYPE_BUTTON, "label", _ ("Show as Lane"),
                                                "action-name", "win.add-query-lane", NULL));
  sl_table_view_set_summary (table, running->sql);
  sl_table_view_set_table (table, running->table, name);
  g_signal_connect_swapped (table, "row-selected", G_CALLBACK (on_row_selected), self);
  g_signal_connect_swapped (table, "row-activated", G_CALLBACK (on_row_activated), self);
  return GTK_WIDGET (table);
}

static void
show_result (SlQueryPane *self, Running *running, const GError *error)
{
  if (error != NULL)
    {
      show_error (self, running->sql, error);
      return;
    }
  show_outcome (self, make_table (self, running));
  self->result = g_steal_pointer (&running->result);
  self->sql = g_steal_pointer (&running->sql);
  sl_query_history_add (self->sql);
}

/* Takes @sql. */
static void
start (SlQueryPane *self, char *sql)
{
  static const SlTaskType type = { run_query, (SlDoneFunc) show_result, running_free };
  Running *running = g_new0 (Running, 1);
  GtkWidget *spinner =
      g_object_new (GTK_TYPE_SPINNER, "spinning", TRUE, "halign", GTK_ALIGN_CENTER, "valign",
                    GTK_ALIGN_CENTER, "width-request", 32, "height-request", 32, NULL);

  running->held = sl_held_scope_of (self->view);
  running->sql = sql;
  g_free (self->filter);
  self->filter = g_strdup (running->held.scope.filter);
  unmark (self);
  sl_task_start (&self->running, self, &type, running);
  sl_widget_set_name (spinner, _ ("Querying"));
  show_outcome (self, spinner);
}

static void
stop (SlQueryPane *self, const char *remark)
{
  sl_task_abandon (&self->running);
  show_outcome (self, sl_placeholder_new (remark));
}

static void
on_run (GtkWidget *widget, const char *action, GVariant *parameter)
{
  SlQueryPane *self = SL_QUERY_PANE (widget);

  if (self->running != NULL && g_str_equal (action, "query.run"))
    stop (self, _ ("The query was cancelled"));
  else
    start (self, dup_text (self));
}

/* As one step of the editor's undo. */
static void
on_load (GtkWidget *widget, const char *action, GVariant *sql)
{
  SlQueryPane *self = SL_QUERY_PANE (widget);
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->editor);
  GtkTextIter first;
  GtkTextIter last;

  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_get_bounds (buffer, &first, &last);
  gtk_text_buffer_delete (buffer, &first, &last);
  gtk_text_buffer_insert (buffer, &first, g_variant_get_string (sql, NULL), -1);
  gtk_text_buffer_end_user_action (buffer);
  start (self, dup_text (self));
}

static void
on_forget (GtkWidget *widget, const char *action, GVariant *parameter)
{
  sl_query_history_clear ();
}

/* The ids of a result mean nothing in another trace. */
static void
renew (SlQueryPane *self)
{
  if (self->running != NULL || (self->sql != NULL && gtk_widget_get_mapped (GTK_WIDGET (self))))
    start (self, self->sql != NULL ? g_strdup (self->sql) : dup_text (self));
  else if (self->sql != NULL)
    stop (self, _ ("The trace or the filter has changed. Run the query again"));
}

/* A new range is no cause, since choosing a row may select one. */
static void
on_scope_changed (SlQueryPane *self)
{
  if (g_strcmp0 (sl_view_get_scope (self->view).filter, self->filter) != 0)
    renew (self);
}

void
sl_query_pane_focus_editor (SlQueryPane *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->editor));
}

SlQueryResult *
sl_query_pane_get_result (SlQueryPane *self)
{
  return self->result;
}

const char *
sl_query_pane_get_sql (SlQueryPane *self)
{
  return self->sql;
}

static void
sl_query_pane_dispose (GObject *object)
{
  sl_task_abandon (&SL_QUERY_PANE (object)->running);
  G_OBJECT_CLASS (sl_query_pane_parent_class)->dispose (object);
}

static void
sl_query_pane_finalize (GObject *object)
{
  SlQueryPane *self = SL_QUERY_PANE (object);

  g_clear_pointer (&self->result, sl_query_result_unref);
  g_free (self->sql);
  g_free (self->filter);
  g_object_unref (self->view);
  G_OBJECT_CLASS (sl_query_pane_parent_class)->finalize (object);
}

static void
sl_query_pane_class_init (SlQueryPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sl_query_pane_dispose;
  G_OBJECT_CLASS (klass)->finalize = sl_query_pane_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/spanlane/Spanlane/panes/sl-query-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, SlQueryPane, halves);
  gtk_widget_class_bind_template_child (widget_class, SlQueryPane, bar);
  gtk_widget_class_bind_template_child (widget_class, SlQueryPane, run_button);
  gtk_widget_class_bind_template_child (widget_class, SlQueryPane, editor);
  gtk_widget_class_bind_template_child (widget_class, SlQueryPane, outcome);
  gtk_widget_class_install_action (widget_class, "query.run", NULL, on_run);
  gtk_widget_class_install_action (widget_class, "query.run-anew", NULL, on_run);
  gtk_widget_class_install_action (widget_class, "query.load", "s", on_load);
  gtk_widget_class_install_action (widget_class, "query.forget", NULL, on_forget);
}

static void
divide (SlQueryPane *self)
{
  int width = gtk_widget_get_width (GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self))));
  gboolean is_set;

  g_object_get (self->halves, "position-set", &is_set, NULL);
  if (!is_set && width > 0)
    gtk_paned_set_position (self->halves, (int) (width * EDITOR_SHARE));
}

static void
sl_query_pane_init (SlQueryPane *self)
{
  g_autofree char *example = sl_query_example_dup_text (0);
  GtkTextBuffer *buffer;

  gtk_widget_init_template (GTK_WIDGET (self));
  buffer = gtk_text_view_get_buffer (self->editor);
  gtk_text_buffer_set_text (buffer, example, -1);
  self->fault = gtk_text_buffer_create_tag (buffer, NULL, "underline", PANGO_UNDERLINE_ERROR,
                                            "background", "rgba(224, 27, 36, 0.18)", NULL);
  g_signal_connect_object (buffer, "changed", G_CALLBACK (unmark), self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "map", G_CALLBACK (divide), NULL);
  stop (self, _ ("Ctrl+Enter runs the query. The tables have Perfetto’s names: slice, args, flow, "
                 "thread, process, counter, sched and thread_state."));
}

GtkWidget *
sl_query_pane_new (SlView *view)
{
  SlQueryPane *self = g_object_new (SL_TYPE_QUERY_PANE, NULL);

  self->view = g_object_ref (view);
  gtk_box_append (self->bar, sl_query_examples_button_new (view));
  gtk_box_append (self->bar, sl_query_history_button_new ());
  sl_view_watch (view, "trace", G_CALLBACK (renew), self);
  sl_view_watch (view, "scope", G_CALLBACK (on_scope_changed), self);
  return GTK_WIDGET (self);
}
