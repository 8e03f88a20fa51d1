#include "app/panes/sl-problems-pane.h"

#include <glib/gi18n.h>

#include "app/panes/sl-json-tree.h"
#include "app/panes/sl-pane.h"
#include "app/widgets/sl-widgets.h"
#include "base/sl-strings.h"

#define MAX_KIND_LENGTH 100
#define MAX_PROBLEMS 100
#define MAX_MEMBERS 1000

struct _SlProblemsPane
{
  AdwBin parent_instance;

  SlView *view;
  SlTrace *shown;
  GtkScrolledWindow *scroller;
  SlJsonTree *metadata;
};

G_DEFINE_FINAL_TYPE (SlProblemsPane, sl_problems_pane, ADW_TYPE_BIN)

static void
add_text (GtkBox *box, const char *text, const char *style)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                   "wrap-mode", PANGO_WRAP_WORD_CHAR, "selectable",
                                   style == NULL || !g_str_equal (style, "heading"), NULL);

  if (style != NULL)
    gtk_widget_add_css_class (label, style);
  gtk_box_append (box, label);
}

static void
append_place (GString *out, const SlPlace *place)
{
  g_autofree char *line = g_strdup_printf ("%" G_GUINT64_FORMAT, place->line);
  g_autofree char *column = g_strdup_printf ("%" G_GUINT64_FORMAT, place->column);

  g_string_append (out, out->len > 0 ? "\n" : "");
  if (place->column > 0)
    g_string_append_printf (out, _ ("Line %s, column %s"), line, column);
  else if (place->line > 0)
    g_string_append_printf (out, _ ("Line %s"), line);
  if (place->excerpt != NULL)
    g_string_append_printf (out, "%s%s", place->line > 0 ? ":  " : "", place->excerpt);
}

static void
add_problem (GtkBox *box, const SlProblem *problem)
{
  g_autoptr (GString) places = g_string_new (NULL);
  g_autofree char *count = sl_format_count (problem->count);
  g_autofree char *times =
      g_strdup_printf (ngettext ("%s time", "%s times", problem->count), count);
  g_autofree char *raw = g_strdup_printf (problem->count > 1 ? "%s: %s (%s)" : "%s: %s",
                                          problem->file, problem->message, times);
  g_autofree char *title = sl_printable (raw, -1);

  add_text (box, title, NULL);
  for (guint i = 0; i < problem->n_places; i++)
    append_place (places, &problem->places[i]);
  if (places->len > 0)
    add_text (box, places->str, "places");
}

static const char *
describe_phase (int phase)
{
  if (phase == 'P')
    return _ ("samples");
  if (strchr ("NOD", phase) != NULL)
    return _ ("object events");
  if (strchr ("vV", phase) != NULL)
    return _ ("memory dumps");
  return phase == 'C' ? _ ("counter events without a number") : _ ("other events");
}

static void
add_undrawn (GtkBox *box, SlTrace *trace)
{
  const SlCounts *counts = sl_trace_get_counts (trace);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *loose = sl_format_count (counts->loose_flow_points);
  g_autoptr (GArray) named = sl_trace_dup_undrawn (trace);
  gsize n_totals;

  for (int phase = '!'; phase <= '~'; phase++)
    if (counts->undrawn[phase] > 0)
      {
        g_autofree char *count = sl_format_count (counts->undrawn[phase]);

        /* Translators: the letter of a trace event's phase, what such events are, and how many
         * there are. */
        g_string_append_printf (text, _ ("Phase %c, %s: %s"), phase, describe_phase (phase), count);
        g_string_append_c (text, '\n');
      }
  for (guint i = 0; i < MIN (named->len, MAX_PROBLEMS); i++)
    {
      const SlUndrawn *kind = &g_array_index (named, SlUndrawn, i);
      g_autofree char *name = sl_shorten (sl_trace_get_string (trace, kind->name), MAX_KIND_LENGTH);
      g_autofree char *count = sl_format_count (kind->count);

      g_string_append_printf (text, "%s: %s\n", name, count);
    }
  if (counts->loose_flow_points > 0)
    {
      g_string_append_printf (text, _ ("Flow events without a source or a target: %s"), loose);
      g_string_append_c (text, '\n');
    }
  if (sl_trace_get_totals (trace, &n_totals) != NULL && n_totals > 0)
    g_string_append_printf (text, "%s\n",
                            _ ("The compiler's own sums, which are listed with the metadata"));
  add_text (box, _ ("Not Drawn"), "heading");
  add_text (box, text->len > 0 ? g_strchomp (text->str) : _ ("Every event is drawn."),
            text->len > 0 ? NULL : "dim-label");
}

static GtkWidget *
make_report (SlTrace *trace)
{
  const SlProblems *problems = sl_trace_get_problems (trace);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 6));

  gtk_widget_add_css_class (GTK_WIDGET (box), "report");
  add_text (box, _ ("Warnings"), "heading");
  for (guint i = 0; i < MIN (sl_problems_get_length (problems), MAX_PROBLEMS); i++)
    add_problem (box, sl_problems_get (problems, i));
  if (sl_problems_get_length (problems) == 0)
    add_text (box, _ ("Nothing was skipped or guessed."), "dim-label");
  add_undrawn (box, trace);
  return GTK_WIDGET (box);
}

static void
write_key (GString *out, const char *key)
{
  g_string_append (out, out->str[out->len - 1] == '{' ? "" : ",");
  sl_json_write_string (out, key, -1);
  g_string_append_c (out, ':');
}

static void
write_members (GString *out, const SlPart *part)
{
  for (guint i = 0; i < MIN (part->members->len, MAX_MEMBERS); i++)
    {
      const SlMember *member = &g_array_index (part->members, SlMember, i);
      g_autofree char *size = g_format_size (member->size);
      g_autofree char *note =
          g_strdup_printf (_ ("%s; too large to show, but kept on saving"), size);

      write_key (out, member->key);
      if (member->value.data != NULL)
        sl_json_write_strict (out, member->value);
      else
        sl_json_write_string (out, note, -1);
    }
}

static char *
dup_metadata (SlTrace *trace)
{
  const GPtrArray *parts = sl_trace_get_parts (trace);
  GString *out = g_string_new ("{");
  gsize n_totals;
  const SlTotal *totals = sl_trace_get_totals (trace, &n_totals);

  for (guint i = 0; i < parts->len; i++)
    write_members (out, parts->pdata[i]);
  for (gsize i = 0; i < MIN (n_totals, MAX_MEMBERS); i++)
    {
      g_autofree char *time = sl_time_format (sl_trace_get_axis (trace), totals[i].duration);
      g_autofree char *count = sl_format_count ((guint64) totals[i].count);
      g_autofree char *times =
          g_strdup_printf (ngettext ("%s time", "%s times", (gulong) totals[i].count), count);
      g_autofree char *text = g_strdup_printf ("%s (%s)", time, times);

      write_key (out, sl_trace_get_string (trace, totals[i].name));
      sl_json_write_string (out, text, -1);
    }
  return g_string_free (g_string_append_c (out, '}'), FALSE);
}

static void
refresh (gpointer pane)
{
  SlProblemsPane *self = pane;
  g_autofree char *metadata = NULL;

  if (!g_set_object (&self->shown, sl_view_get_trace (self->view)))
    return;
  metadata = dup_metadata (self->shown);
  gtk_scrolled_window_set_child (self->scroller, make_report (self->shown));
  sl_json_tree_show (self->metadata, metadata, NULL);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->metadata)),
                          !g_str_equal (metadata, "{}"));
}

static void
sl_problems_pane_finalize (GObject *object)
{
  g_clear_object (&SL_PROBLEMS_PANE (object)->shown);
  g_object_unref (SL_PROBLEMS_PANE (object)->view);
  G_OBJECT_CLASS (sl_problems_pane_parent_class)->finalize (object);
}

static void
sl_problems_pane_class_init (SlProblemsPaneClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sl_problems_pane_finalize;
}

static void
sl_problems_pane_init (SlProblemsPane *self)
{
  GtkWidget *halves = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, NULL);
  GtkWidget *column = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  GtkWidget *heading = sl_heading_new (_ ("Metadata"));

  self->scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
  self->metadata = sl_json_tree_new (_ ("Metadata"));
  gtk_box_append (GTK_BOX (halves), GTK_WIDGET (self->scroller));
  gtk_widget_set_margin_top (heading, 9);
  gtk_box_append (GTK_BOX (column), heading);
  gtk_box_append (GTK_BOX (column), GTK_WIDGET (self->metadata));
  gtk_box_append (GTK_BOX (halves), column);
  adw_bin_set_child (ADW_BIN (self), halves);
}

GtkWidget *
sl_problems_pane_new (SlView *view)
{
  SlProblemsPane *self = g_object_new (SL_TYPE_PROBLEMS_PANE, NULL);

  self->view = g_object_ref (view);
  sl_pane_follow_scope (GTK_WIDGET (self), view, refresh);
  return GTK_WIDGET (self);
}
