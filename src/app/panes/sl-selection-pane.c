#include "app/panes/sl-selection-pane.h"

#include <glib/gi18n.h>

#include "analysis/sl-analyses.h"
#include "app/panes/sl-argument-menu.h"
#include "app/panes/sl-json-tree.h"
#include "app/view/sl-describe.h"
#include "app/widgets/sl-task.h"
#include "app/widgets/sl-widgets.h"
#include "base/sl-strings.h"
#include "model/sl-event-reader.h"
#include "model/sl-interval.h"
#include "model/sl-moments.h"
#include "report/sl-figures.h"

#define MAX_NAME_LENGTH 1000
#define MAX_LINK_LENGTH 120
#define MAX_FLOWS_LISTED 12

struct _SlSelectionPane
{
  AdwBin parent_instance;

  SlView *view;
  GtkStack *stack;
  GtkGrid *facts;
  int n_facts;
  int remarks_row; /* where those of the analyses go */
  SlJob *explaining;
  SlJsonTree *arguments;
};

G_DEFINE_FINAL_TYPE (SlSelectionPane, sl_selection_pane, ADW_TYPE_BIN)

/* Takes @text. */
static GtkLabel *
add_fact (SlSelectionPane *self, const char *title, char *text)
{
  GtkWidget *heading =
      g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "yalign", 0.0, NULL);
  GtkWidget *value = g_object_new (
      GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE, "selectable", TRUE, "wrap",
      TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", 3, "ellipsize", PANGO_ELLIPSIZE_END, NULL);

  gtk_widget_add_css_class (heading, "dim-label");
  gtk_grid_attach (self->facts, heading, 0, self->n_facts, 1, 1);
  gtk_grid_attach (self->facts, value, 1, self->n_facts++, 1, 1);
  g_free (text);
  return GTK_LABEL (value);
}

/* A link's address is an item, or "range" for the selection's own time. */
static gboolean
follow_link (SlSelectionPane *self, const char *address)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "workspace.focus-timeline", NULL);
  if (!g_str_equal (address, "range"))
    sl_view_reveal_item (self->view, (SlItem) g_ascii_strtoull (address, NULL, 10),
                         SL_REVEAL_LEGIBLE);
  else
    {
      sl_view_set_range (self->view, sl_view_get_selection_time (self->view));
      sl_view_show_pane (self->view, "statistics");
    }
  return GDK_EVENT_STOP;
}

static void
add_link (SlSelectionPane *self, const char *title, const char *address, const char *text)
{
  g_autofree char *markup = g_markup_printf_escaped ("<a href=\"%s\">%s</a>", address, text);
  GtkLabel *label = add_fact (self, title, NULL);

  gtk_label_set_selectable (label, FALSE);
  gtk_label_set_markup (label, markup);
  gtk_widget_set_halign (GTK_WIDGET (label), GTK_ALIGN_START);
  g_signal_connect_swapped (label, "activate-link", G_CALLBACK (follow_link), self);
}

static void
add_item_link (SlSelectionPane *self, const char *title, SlItem item)
{
  g_autofree char *name = sl_describe_subject (sl_view_get_trace (self->view),
                                               (SlSelection){ .item = item }, MAX_LINK_LENGTH);
  g_autofree char *address = g_strdup_printf ("%u", item);

  add_link (self, title, address, name);
}

static void
add_start (SlSelectionPane *self, SlTrace *trace)
{
  gint64 start = sl_view_get_selection_time (self->view).start;
  gint64 end = sl_view_get_selection_time (self->view).end;
  g_autofree char *brief = sl_format_moment (trace, start);
  char *exact = sl_trace_format_time (trace, start);

  if (!g_str_equal (brief, exact))
    {
      g_autofree char *own = exact;

      exact = g_strdup_printf ("%s (%s)", brief, own);
    }
  add_fact (self, _ ("Start"), exact);
  if (sl_trace_get_presentation (trace).calendar != SL_CALENDAR_NONE && end > start)
    add_fact (self, _ ("End"), sl_trace_format_time (trace, end));
}

static void
add_relatives (SlSelectionPane *self, SlTrace *trace, SlItem item)
{
  const SlVector *touching = sl_view_get_selected_flows (self->view);
  gsize count;
  const SlFlow *flows = sl_trace_get_flows (trace, &count);

  if (sl_trace_get_spans (trace)[item].parent != SL_NO_ITEM)
    add_item_link (self, _ ("Parent"), sl_trace_get_spans (trace)[item].parent);
  for (gsize i = 0; i < MIN (touching->len, MAX_FLOWS_LISTED); i++)
    {
      const SlFlow *flow = &flows[sl_vector_at (touching, gsize, i)];

      add_item_link (self, flow->to == item ? _ ("Flow from") : _ ("Flow to"),
                     flow->to == item ? flow->from : flow->to);
    }
  if (touching->len > MAX_FLOWS_LISTED)
    add_fact (self, _ ("Flows in all"), sl_format_count (touching->len));
}

static void
show_item (SlSelectionPane *self, SlEventReader *reader, SlItem item, GString *arguments)
{
  SlTrace *trace = sl_view_get_trace (self->view);
  SlAxis axis = sl_trace_get_axis (trace);
  g_autoptr (SlInterval) interval = sl_interval_new (trace, item);
  gboolean is_state = item >= sl_trace_get_first_state (trace);
  g_autofree char *category = NULL;
  gboolean is_instant;
  gboolean is_unfinished;
  gint64 duration;
  gint64 self_time;
  SlTimeSum cpu_time;

  g_object_get (interval, "instant", &is_instant, "unfinished", &is_unfinished, "duration",
                &duration, "self", &self_time, "category", &category, NULL);
  if (!is_instant)
    {
      g_autofree char *length = sl_time_format_exact (axis, duration);

      add_fact (self, _ ("Duration"),
                g_strdup_printf (is_unfinished ? _ ("%s, unfinished") : "%s", length));
      if (!is_state)
        add_fact (self, _ ("Self time"), sl_time_format_exact (axis, self_time));
      if (!is_state && sl_event_reader_read_cpu_time (reader, item, &cpu_time))
        add_fact (self, _ ("CPU time"), sl_time_format_exact (axis, cpu_time));
    }
  self->remarks_row = self->n_facts;
  if (is_state)
    {
      g_string_append (arguments, "{}");
      return;
    }
  add_relatives (self, trace, item);
  if (*category != '\0')
    add_fact (self, _ ("Category"), sl_shorten (category, MAX_NAME_LENGTH));
  sl_event_reader_write_args (reader, item, arguments);
}

static void
show_sample (SlSelectionPane *self,
             SlEventReader *reader,
             SlSelection selection,
             GString *arguments)
{
  SlRange time = sl_view_get_selection_time (self->view);
  GString *value = g_string_new (NULL);
  gsize count;
  const SlSample *sample = &sl_counter_get_samples (selection.counter, &count)[selection.sample];

  sl_event_reader_write_value (reader, selection.counter, sample, value);
  add_fact (self, _ ("Value"), g_string_free (value, FALSE));
  add_fact (self, _ ("Holds for"),
            sl_time_format_exact (sl_trace_get_axis (sl_view_get_trace (self->view)),
                                  time.end - time.start));
  if (time.end > time.start)
    add_link (self, _ ("Meanwhile"), "range", _ ("Show what was running"));
  sl_event_reader_write_event_args (reader, sample->source, arguments);
}

static void
explain (gpointer explanation, SlJob *job, GError **error)
{
  sl_explain (explanation);
}

static void
show_explanation (SlSelectionPane *self, SlExplanation *explanation, const GError *error)
{
  int n_facts = self->n_facts + (int) explanation->remarks->len;

  self->n_facts = self->remarks_row;
  for (guint i = 0; i < explanation->remarks->len; i++)
    {
      const SlRemark *remark = &g_array_index (explanation->remarks, SlRemark, i);
      g_autofree char *title = sl_shorten (remark->title, MAX_LINK_LENGTH);
      g_autofree char *text = sl_shorten (remark->text, MAX_LINK_LENGTH);
      g_autofree char *address = g_strdup_printf ("%u", remark->item);

      gtk_grid_insert_row (self->facts, self->n_facts);
      if (remark->item != SL_NO_ITEM)
        add_link (self, title, address, text);
      else
        add_fact (self, title, g_steal_pointer (&text));
    }
  self->n_facts = n_facts;
  if (explanation->related->len > 0)
    sl_view_set_related (self->view, explanation->related);
}

static void
refresh (SlSelectionPane *self)
{
  static const SlTaskType explaining = { explain, (SlDoneFunc) show_explanation,
                                         (GDestroyNotify) sl_explanation_free };
  SlTrace *trace = sl_view_get_trace (self->view);
  SlSelection selection = sl_view_get_selection (self->view);
  g_autoptr (SlEventReader) reader = sl_event_reader_new (trace);
  g_autoptr (GString) arguments = g_string_new (NULL);
  gboolean has_menu;
  char *number;

  sl_task_abandon (&self->explaining);
  for (; self->n_facts > 0; self->n_facts--)
    gtk_grid_remove_row (self->facts, 0);
  gtk_stack_set_visible_child_name (self->stack,
                                    sl_selection_is_empty (selection) ? "empty" : "details");
  if (sl_selection_is_empty (selection))
    return;

  gtk_widget_add_css_class (
      GTK_WIDGET (
          add_fact (self, _ ("Name"), sl_describe_name (trace, selection, MAX_NAME_LENGTH))),
      "heading");
  if ((number = sl_describe_capture (trace, selection)) != NULL)
    add_fact (self, _ ("Capture order"), number);
  else
    add_start (self, trace);
  if (selection.counter != NULL)
    show_sample (self, reader, selection, arguments);
  else
    show_item (self, reader, selection.item, arguments);
  add_fact (self, _ ("Lane"), sl_describe_lane (sl_selection_get_lane (trace, selection)));

  has_menu = selection.counter == NULL && *arguments->str == '{';

  /* Arguments are rarely anything but an object, but then they get a key to stand under. */
  if (*arguments->str != '{')
    g_string_append_c (g_string_prepend (arguments, "{\"args\":"), '}');
  sl_json_tree_show (self->arguments, arguments->str, has_menu ? sl_argument_menu_new : NULL);
  if (selection.counter == NULL)
    sl_task_start (&self->explaining, self, &explaining,
                   sl_explanation_new (trace, selection.item));
}

static void
copy_arguments (SlSelectionPane *self)
{
  sl_widget_copy_text (self, sl_json_tree_get_json (self->arguments));
}

static void
sl_selection_pane_dispose (GObject *object)
{
  sl_task_abandon (&SL_SELECTION_PANE (object)->explaining);
  G_OBJECT_CLASS (sl_selection_pane_parent_class)->dispose (object);
}

static void
sl_selection_pane_finalize (GObject *object)
{
  g_object_unref (SL_SELECTION_PANE (object)->view);
  G_OBJECT_CLASS (sl_selection_pane_parent_class)->finalize (object);
}

static void
sl_selection_pane_class_init (SlSelectionPaneClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sl_selection_pane_dispose;
  G_OBJECT_CLASS (klass)->finalize = sl_selection_pane_finalize;
}

static GtkWidget *
make_arguments (SlSelectionPane *self)
{
  GtkWidget *column = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *bar = sl_pane_bar_new ();
  GtkWidget *copy = gtk_button_new_from_icon_name ("edit-copy-symbolic");

  self->arguments = sl_json_tree_new (_ ("Arguments"));
  sl_widget_set_tip (copy, _ ("Copy Arguments as JSON"));
  gtk_widget_add_css_class (copy, "flat");
  g_signal_connect_swapped (copy, "clicked", G_CALLBACK (copy_arguments), self);
  gtk_box_append (GTK_BOX (bar), sl_heading_new (_ ("Arguments")));
  gtk_box_append (GTK_BOX (bar), copy);
  gtk_box_append (GTK_BOX (column), bar);
  gtk_box_append (GTK_BOX (column), GTK_WIDGET (self->arguments));
  return column;
}

static void
sl_selection_pane_init (SlSelectionPane *self)
{
  GtkWidget *halves = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, NULL);

  self->facts = g_object_new (GTK_TYPE_GRID, "column-spacing", 18, "row-spacing", 4, "margin-start",
                              12, "margin-end", 12, "margin-top", 9, "margin-bottom", 9, NULL);
  gtk_box_append (GTK_BOX (halves), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->facts,
                                                  "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
  gtk_box_append (GTK_BOX (halves), make_arguments (self));
  self->stack = GTK_STACK (gtk_stack_new ());
  gtk_stack_add_named (self->stack,
                       sl_placeholder_new (_ ("Click a bar to see its details.\nW and S zoom, A "
                                              "and D pan, and a drag on the ruler measures.")),
                       "empty");
  gtk_stack_add_named (self->stack, halves, "details");
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->stack));
}

GtkWidget *
sl_selection_pane_new (SlView *view)
{
  SlSelectionPane *self = g_object_new (SL_TYPE_SELECTION_PANE, NULL);

  self->view = g_object_ref (view);
  sl_argument_menu_attach (GTK_WIDGET (self), view);
  sl_view_watch (view, "selection", G_CALLBACK (refresh), self);
  refresh (self);
  return GTK_WIDGET (self);
}
