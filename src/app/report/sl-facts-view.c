#include "app/report/sl-facts-view.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-widgets.h"
#include "base/sl-strings.h"
#include "report/sl-figures.h"

#define SPACING 9

static GtkWidget *
add_line (GtkBox *box, const char *text, const char *style)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_END, NULL);

  gtk_widget_add_css_class (label, style);
  gtk_box_append (box, label);
  return label;
}

static GtkWidget *
make_tile (const SlFact *fact, SlAxis axis)
{
  SlTimeSum whole = fact->value.whole != 0 ? fact->value.whole : fact->value.amount;
  g_autofree char *amount = sl_time_format (axis, fact->value.amount);
  g_autofree char *share = sl_format_share (fact->value.amount, whole);
  GtkBox *tile = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 3));
  GtkWidget *bar =
      g_object_new (GTK_TYPE_PROGRESS_BAR, "fraction",
                    whole > 0 ? MIN ((double) fact->value.amount / (double) whole, 1) : 0, NULL);

  gtk_widget_add_css_class (GTK_WIDGET (tile), "card");
  gtk_widget_add_css_class (GTK_WIDGET (tile), "tile");
  sl_widget_set_name (bar, _ (fact->column.title));
  add_line (tile, _ (fact->column.title), "dim-label");
  add_line (tile, amount, "title-3");
  gtk_box_append (tile, bar);
  add_line (tile, share, "caption");
  return GTK_WIDGET (tile);
}

static void
append_fact (GString *line, const SlFact *fact, SlTimeContext times)
{
  g_autofree char *text = sl_fact_format (fact, times);
  g_autofree char *value = sl_printable (text, -1);

  /* Translators: the title of a fact and its value, as in "Size: 12 MB". */
  g_string_append_printf (g_string_append (line, line->len > 0 ? " · " : ""), _ ("%s: %s"),
                          _ (fact->column.title), value);
}

GtkWidget *
sl_facts_view_new (const SlReport *report)
{
  g_autoptr (GtkBox) tiles = g_object_ref_sink (
      g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", SPACING, NULL));
  g_autoptr (GString) line = g_string_new (NULL);
  GtkBox *column;

  for (guint i = 0; i < report->facts->len; i++)
    {
      const SlFact *fact = &g_array_index (report->facts, SlFact, i);

      if (!sl_report_column_is_shown (&fact->column, SL_IN_WINDOW))
        continue;
      if (fact->column.type == SL_VALUE_DURATION)
        gtk_box_append (tiles, make_tile (fact, report->times.axis));
      else
        append_fact (line, fact, report->times);
    }
  if (line->len == 0 && gtk_widget_get_first_child (GTK_WIDGET (tiles)) == NULL)
    return NULL;
  column = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", SPACING,
                         "margin-start", SPACING, "margin-end", SPACING, "margin-top", SPACING,
                         "margin-bottom", SPACING, NULL);
  gtk_widget_set_tooltip_text (add_line (column, line->str, "dim-label"), line->str);
  gtk_box_append (column, GTK_WIDGET (tiles));
  return GTK_WIDGET (column);
}
