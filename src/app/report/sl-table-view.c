#include "app/report/sl-table-view.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-mistake-mark.h"
#include "app/widgets/sl-task.h"
#include "app/widgets/sl-widgets.h"
#include "base/sl-strings.h"
#include "report/sl-arrange.h"
#include "report/sl-fit-names.h"
#include "report/sl-render.h"

#define TEXT_WIDTH 170
#define SHORT_TEXT_WIDTH 110
#define MOMENT_WIDTH 196
#define MIN_FIGURE_WIDTH 84
#define WIDTH_PER_CHARACTER 7
#define TITLE_PADDING 18
#define MANY_ROWS 50000
#define MAX_COPIED_ROWS 1000000 /* spreadsheets hold few more */
#define FILTER_CHARACTERS 9

struct _SlTableView
{
  GtkBox parent_instance;

  GtkBox *bar;
  GtkLabel *caption;
  GtkLabel *extent;
  GtkLabel *placeholder;
  GtkEditable *filter;
  GtkWidget *copy_button;
  GtkBox *body;
  GtkStack *stack;
  AdwBin *holder;

  gboolean selects_first;
  gboolean is_prearranged;
  char *subject;
  char *summary;
  SlReportTable *source;
  SlReportTable *shown; /* NULL until the view is on screen */
  SlTable *table;
  guint columns[SL_MAX_COLUMNS]; /* the source's, for each of the table's */
  gboolean is_sorted;            /* by the user */
  gboolean is_stale;
  SlJob *arranging;
  SlJob *copying;
};

enum
{
  ROW_SELECTED,
  ROW_ACTIVATED,
  ORDER_CHANGED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (SlTableView, sl_table_view, GTK_TYPE_BOX)

SlReportRow *
sl_table_view_dup_selected (SlTableView *self)
{
  return self->shown != NULL ? g_list_model_get_item (G_LIST_MODEL (self->shown),
                                                      sl_table_get_selected (self->table))
                             : NULL;
}

static void
emit_selected (SlTableView *self)
{
  g_autoptr (SlReportRow) row = sl_table_view_dup_selected (self);

  g_signal_emit (self, signals[ROW_SELECTED], 0, row);
}

static void
emit_activated (SlTableView *self, guint position)
{
  g_autoptr (SlReportRow) row = sl_report_row_new (self->shown, position);

  g_signal_emit (self, signals[ROW_ACTIVATED], 0, row);
}

static gboolean
have_same_cells (SlReportTable *one, SlReportTable *other, guint row)
{
  g_autoptr (GString) old = g_string_new (NULL);
  g_autoptr (GString) new = g_string_new (NULL);

  sl_render_tabbed (one, row, 1, FALSE, old);
  sl_render_tabbed (other, row, 1, FALSE, new);
  return g_string_equal (old, new);
}

/* Choosing a row that is a scope makes its report anew, and that must not lose the choice. */
static gboolean
shows_same_scopes (SlTableView *self, SlReportTable *rows)
{
  guint length = sl_report_table_get_length (rows);
  guint chosen = sl_table_get_selected (self->table);

  return self->shown != NULL && length == sl_report_table_get_length (self->shown) &&
         chosen < length && sl_report_table_locate (rows, chosen).is_scope &&
         have_same_cells (self->shown, rows, chosen) && have_same_cells (self->shown, rows, 0) &&
         have_same_cells (self->shown, rows, length - 1);
}

static void
show_rows (SlTableView *self, SlReportTable *rows)
{
  gboolean has_rows = sl_report_table_get_length (rows) > 0;

  if (shows_same_scopes (self, rows))
    return;
  g_set_object (&self->shown, rows);
  sl_table_set_model (self->table, G_LIST_MODEL (rows));
  gtk_label_set_text (self->placeholder, *sl_table_view_get_filter (self) != '\0'
                                             ? _ ("No row matches the filter")
                                             : _ ("There are none here"));
  gtk_stack_set_visible_child_name (self->stack, has_rows ? "rows" : "empty");
  if (self->selects_first && has_rows)
    sl_table_select (self->table, 0);
  emit_selected (self);
}

typedef struct
{
  SlReportTable *source;
  SlRowOrder order;
  SlReportTable *result;
} Arranging;

static void
arrange_rows (gpointer data, SlJob *job, GError **error)
{
  Arranging *arranging = data;

  arranging->result = sl_report_table_arrange (arranging->source, &arranging->order, job, error);
}

static void
on_arranged (gpointer self, gpointer data, const GError *error)
{
  Arranging *arranging = data;
  g_autoptr (GArray) none = g_array_new (FALSE, FALSE, sizeof (guint));

  if (arranging->result == NULL)
    arranging->result = sl_report_table_new_subset (arranging->source, none);
  sl_table_view_show_mistake (self, error);
  show_rows (self, arranging->result);
}

static void
arranging_free (gpointer data)
{
  Arranging *arranging = data;

  g_object_unref (arranging->source);
  g_clear_object (&arranging->result);
  g_free (arranging->order.filter);
  g_free (arranging);
}

/* Rows cost widgets, and most tables are never looked at. */
static void
catch_up (SlTableView *self)
{
  static const SlTaskType type = { arrange_rows, on_arranged, arranging_free };
  const char *filter = gtk_editable_get_text (self->filter);
  Arranging *arranging;

  if (!self->is_stale || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  self->is_stale = FALSE;
  if (self->is_prearranged || (*filter == '\0' && !self->is_sorted))
    {
      show_rows (self, self->source);
      return;
    }
  arranging = g_new0 (Arranging, 1);
  arranging->source = g_object_ref (self->source);
  arranging->order = (SlRowOrder){ g_strdup (filter), .column = G_MAXUINT };
  if (self->is_sorted)
    arranging->order.column =
        self->columns[sl_table_get_sort (self->table, &arranging->order.descending)];
  sl_task_start (&self->arranging, self, &type, arranging);
}

static void
rearrange (SlTableView *self)
{
  sl_task_abandon (&self->arranging);
  self->is_stale = self->source != NULL;
  catch_up (self);
}

static void
on_order_changed (SlTableView *self)
{
  sl_table_view_show_mistake (self, NULL);
  if (!self->is_prearranged)
    rearrange (self);
  g_signal_emit (self, signals[ORDER_CHANGED], 0);
}

static void
on_sorted (SlTableView *self)
{
  self->is_sorted = TRUE;
  on_order_changed (self);
}

static char *
dup_cell (gpointer self, GtkListItem *item, guint column)
{
  return sl_report_row_dup_cell (gtk_list_item_get_item (item),
                                 SL_TABLE_VIEW (self)->columns[column]);
}

static char *
dup_tip (gpointer self, GtkListItem *item, guint column)
{
  return sl_report_row_dup_tip (gtk_list_item_get_item (item),
                                SL_TABLE_VIEW (self)->columns[column]);
}

static void
add_column (SlTable *table, const SlReportColumn *column)
{
  g_autofree char *title = sl_report_column_dup_title (column);
  int width = MAX (TITLE_PADDING + WIDTH_PER_CHARACTER * sl_text_measure (title), MIN_FIGURE_WIDTH);

  if (sl_value_type_is_figure (column->type))
    sl_table_add_column (
        table, title, SL_COLUMN_FIGURE,
        column->type == SL_VALUE_MOMENT || column->is_wide ? MAX (MOMENT_WIDTH, width) : width);
  else if (column->is_short)
    sl_table_add_column (table, title, SL_COLUMN_TEXT, MAX (SHORT_TEXT_WIDTH, width));
  else
    sl_table_add_column (table, title, SL_COLUMN_PATH, TEXT_WIDTH);
}

static void
make_table (SlTableView *self, const SlTableKind *kind, guint order)
{
  guint marked = G_MAXUINT;
  guint count = 0;

  self->is_sorted = FALSE;
  g_clear_object (&self->shown);
  adw_bin_set_child (self->holder, NULL);
  self->table = sl_table_new (_ (kind->title), NULL, 0, dup_cell, self);
  for (guint i = 0; i < kind->n_columns; i++)
    if (sl_report_column_is_shown (&kind->columns[i], SL_IN_WINDOW))
      {
        add_column (self->table, &kind->columns[i]);
        marked = i == order ? count : marked;
        self->columns[count++] = i;
      }
  sl_table_set_tip_func (self->table, dup_tip);
  sl_table_set_sort (self->table, marked, TRUE);
  g_signal_connect_swapped (self->table, "sorted", G_CALLBACK (on_sorted), self);
  g_signal_connect_swapped (self->table, "row-selected", G_CALLBACK (emit_selected), self);
  g_signal_connect_swapped (self->table, "row-activated", G_CALLBACK (emit_activated), self);
  adw_bin_set_child (self->holder, GTK_WIDGET (self->table));
}

static void
show_extent (SlTableView *self)
{
  guint n_rows = sl_report_table_get_length (self->source);
  guint64 n_omitted = sl_report_table_get_n_omitted (self->source);
  g_autofree char *shown = sl_format_count (n_rows);
  g_autofree char *all = sl_format_count (n_rows + n_omitted);
  /* Translators: the rows that a table holds, of all that there are. */
  g_autofree char *text = g_strdup_printf (_ ("Top %s of %s"), shown, all);

  g_object_set (self->extent, "label", text, "visible", n_omitted > 0, NULL);
}

static gboolean
have_same_columns (const SlTableKind *one, const SlTableKind *other)
{
  gboolean are_same =
      one->n_columns == other->n_columns && g_strcmp0 (one->title, other->title) == 0;

  for (guint i = 0; are_same && i < one->n_columns; i++)
    are_same = one->columns[i].type == other->columns[i].type &&
               one->columns[i].hidden_in == other->columns[i].hidden_in &&
               g_strcmp0 (one->columns[i].title, other->columns[i].title) == 0;
  return are_same;
}

void
sl_table_view_show_mistake (SlTableView *self, const GError *error)
{
  sl_entry_show_mistake (self->filter, error);
}

void
sl_table_view_set_table (SlTableView *self, SlReportTable *table, const char *subject)
{
  const SlTableKind *kind = sl_report_table_get_kind (table);
  gboolean keeps_columns =
      self->source != NULL && have_same_columns (sl_report_table_get_kind (self->source), kind);

  g_set_object (&self->source, table);
  g_free (self->subject);
  self->subject = g_strdup (subject);
  if (!keeps_columns && !self->is_prearranged)
    make_table (self, kind, sl_report_table_find_column (table, kind->order));
  show_extent (self);
  rearrange (self);
}

void
sl_table_view_focus_filter (SlTableView *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->filter));
}

SlReportTable *
sl_table_view_get_shown (SlTableView *self)
{
  return self->shown;
}

void
sl_table_view_set_summary (SlTableView *self, const char *summary)
{
  g_free (self->summary);
  self->summary = g_strdup (summary);
}

const char *
sl_table_view_get_summary (SlTableView *self)
{
  return self->summary;
}

const char *
sl_table_view_get_filter (SlTableView *self)
{
  return gtk_editable_get_text (self->filter);
}

const char *
sl_table_view_get_subject (SlTableView *self)
{
  return self->subject;
}

typedef struct
{
  SlReportTable *table;
  guint row; /* G_MAXUINT for all, under their titles */
  GBytes *text;
} Copying;

static void
render_rows (gpointer data, SlJob *job, GError **error)
{
  Copying *copying = data;
  gboolean all = copying->row == G_MAXUINT;
  guint first = all ? 0 : copying->row;
  guint end = all ? MIN (sl_report_table_get_length (copying->table), MAX_COPIED_ROWS) : first + 1;
  GString *text = g_string_new (NULL);

  sl_render_tabbed (copying->table, 0, 0, all, text);
  for (guint row = first; row < end && !sl_job_is_cancelled (job); row += MANY_ROWS)
    sl_render_tabbed (copying->table, row, MIN (end - row, MANY_ROWS), FALSE, text);
  copying->text = g_string_free_to_bytes (text);
}

static void
fill_clipboard (gpointer self, gpointer data, const GError *error)
{
  const Copying *copying = data;
  gboolean is_cut =
      copying->row == G_MAXUINT && sl_report_table_get_length (copying->table) > MAX_COPIED_ROWS;

  sl_widget_copy_bytes (self, copying->text);
  sl_widget_toast (self, is_cut ? _ ("Copied the first million rows. Export the table to get all")
                                : _ ("Copied"));
}

static void
copying_free (gpointer data)
{
  Copying *copying = data;

  g_object_unref (copying->table);
  g_bytes_unref (copying->text);
  g_free (copying);
}

static void
on_copy (GtkWidget *widget, const char *action, GVariant *parameter)
{
  static const SlTaskType type = { render_rows, fill_clipboard, copying_free };
  SlTableView *self = SL_TABLE_VIEW (widget);
  Copying *copying;

  if (self->shown == NULL)
    return;
  copying = g_new (Copying, 1);
  *copying = (Copying){ g_object_ref (self->shown), G_MAXUINT, NULL };
  if (g_str_equal (action, "table.copy-row"))
    copying->row = sl_table_get_selected (self->table);
  if (copying->row == G_MAXUINT && sl_report_table_get_length (self->shown) > MANY_ROWS)
    sl_widget_toast (self, _ ("Copying…"));
  sl_task_start (&self->copying, self, &type, copying);
}

GMenuModel *
sl_table_export_menu_new (void)
{
  const char *const items[][2] = {
    { _ ("Export Table as _CSV…"), ".csv" },
    { _ ("Export Table as _JSON…"), ".json" },
    { _ ("Export Table as _Web Page…"), ".html" },
  };
  GMenu *menu = g_menu_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (items); i++)
    {
      g_autofree char *detailed = g_strconcat ("win.export-table::", items[i][1], NULL);

      g_menu_append (menu, items[i][0], detailed);
    }
  return G_MENU_MODEL (menu);
}

static void
sl_table_view_dispose (GObject *object)
{
  SlTableView *self = SL_TABLE_VIEW (object);

  sl_task_abandon (&self->arranging);
  sl_task_abandon (&self->copying);
  g_clear_object (&self->source);
  g_clear_object (&self->shown);
  g_clear_pointer (&self->subject, g_free);
  g_clear_pointer (&self->summary, g_free);
  G_OBJECT_CLASS (sl_table_view_parent_class)->dispose (object);
}

static void
sl_table_view_class_init (SlTableViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sl_table_view_dispose;
  signals[ROW_SELECTED] = g_signal_new ("row-selected", SL_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0,
                                        NULL, NULL, NULL, G_TYPE_NONE, 1, SL_TYPE_REPORT_ROW);
  signals[ROW_ACTIVATED] = g_signal_new ("row-activated", SL_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0,
                                         NULL, NULL, NULL, G_TYPE_NONE, 1, SL_TYPE_REPORT_ROW);
  signals[ORDER_CHANGED] = g_signal_new ("order-changed", SL_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0,
                                         NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_install_action (widget_class, "table.copy", NULL, on_copy);
  gtk_widget_class_install_action (widget_class, "table.copy-row", NULL, on_copy);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "table.copy-row",
                                       NULL);
}

static void
make_bar (SlTableView *self)
{
  g_autoptr (GMenuModel) menu = sl_table_export_menu_new ();
  GtkWidget *export = g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "document-save-symbolic",
                                    "menu-model", menu, NULL);

  /* In a box of their own they keep their height beside a caption of several lines. */
  GtkBox *tools = g_object_new (GTK_TYPE_BOX, "spacing", 6, "valign", GTK_ALIGN_CENTER, NULL);

  self->bar = GTK_BOX (sl_pane_bar_new ());
  self->caption = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                PANGO_ELLIPSIZE_END, NULL);
  self->extent = g_object_new (GTK_TYPE_LABEL, "visible", FALSE, NULL);
  self->filter = sl_filter_entry_new (_ ("Filter rows"), G_CALLBACK (on_order_changed), self);
  gtk_editable_set_max_width_chars (self->filter, FILTER_CHARACTERS);
  self->copy_button = g_object_new (GTK_TYPE_BUTTON, "icon-name", "edit-copy-symbolic",
                                    "action-name", "table.copy", NULL);
  g_object_bind_property (self->caption, "label", self->caption, "tooltip-text", G_BINDING_DEFAULT);
  sl_widget_set_tip (self->copy_button, _ ("Copy Table"));
  sl_widget_set_tip (export, _ ("Export Table"));
  gtk_box_append (self->bar, GTK_WIDGET (self->caption));
  gtk_box_append (self->bar, GTK_WIDGET (tools));
  gtk_box_append (tools, GTK_WIDGET (self->extent));
  gtk_box_append (tools, GTK_WIDGET (self->filter));
  gtk_box_append (tools, self->copy_button);
  gtk_box_append (tools, export);
}

static void
sl_table_view_init (SlTableView *self)
{
  make_bar (self);
  self->placeholder = GTK_LABEL (sl_placeholder_new (""));
  self->holder = ADW_BIN (adw_bin_new ());
  self->stack = g_object_new (GTK_TYPE_STACK, "hexpand", TRUE, "vexpand", TRUE, NULL);
  self->body = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));
  gtk_stack_add_named (self->stack, GTK_WIDGET (self->holder), "rows");
  gtk_stack_add_named (self->stack, GTK_WIDGET (self->placeholder), "empty");
  gtk_box_append (self->body, GTK_WIDGET (self->stack));
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->bar));
  gtk_box_append (GTK_BOX (self), gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->body));
  g_signal_connect_after (self, "map", G_CALLBACK (catch_up), NULL);
}

SlTableView *
sl_table_view_new (gboolean selects_first)
{
  SlTableView *self = g_object_new (SL_TYPE_TABLE_VIEW, NULL);

  self->selects_first = selects_first;
  return self;
}

SlTableView *
sl_table_view_new_prearranged (const SlTableKind *kind, const char *filter_name)
{
  SlTableView *self = sl_table_view_new (FALSE);

  self->is_prearranged = TRUE;
  g_object_set (self->filter, "placeholder-text", filter_name, "max-width-chars",
                2 * FILTER_CHARACTERS, NULL);
  sl_widget_set_name (self->filter, filter_name);
  make_table (self, kind, G_MAXUINT);
  return self;
}

SlTable *
sl_table_view_get_table (SlTableView *self)
{
  return self->table;
}

GtkLabel *
sl_table_view_get_caption (SlTableView *self)
{
  return self->caption;
}

void
sl_table_view_add_start (SlTableView *self, GtkWidget *widget)
{
  gtk_box_prepend (self->bar, widget);
}

void
sl_table_view_add_end (SlTableView *self, GtkWidget *widget)
{
  gtk_widget_insert_before (widget, gtk_widget_get_parent (self->copy_button), self->copy_button);
}

void
sl_table_view_add_above (SlTableView *self, GtkWidget *widget)
{
  gtk_box_insert_child_after (GTK_BOX (self), widget, GTK_WIDGET (self->bar));
}

void
sl_table_view_add_beside (SlTableView *self, GtkWidget *widget)
{
  gtk_box_append (self->body, widget);
}
