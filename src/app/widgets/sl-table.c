#include "app/widgets/sl-table.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-focus.h"
#include "app/widgets/sl-row-list.h"
#include "app/widgets/sl-widgets.h"
#include "base/sl-strings.h"

#define MAX_CELL_LENGTH 400

typedef struct
{
  SlTable *table;
  GtkColumnViewColumn *shown;
  guint index;
  SlColumnKind kind;
} Column;

struct _SlTable
{
  AdwBin parent_instance;

  GtkColumnView *view;
  GtkSingleSelection *selection;
  GPtrArray *columns;
  SlCellFunc cell;
  SlCellFunc tip;
  gpointer owner;
  guint sort_column;
  gboolean descending;
  gboolean is_quiet;
  gboolean owes_scroll;
};

enum
{
  SORTED,
  ROW_SELECTED,
  ROW_ACTIVATED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (SlTable, sl_table, ADW_TYPE_BIN)

static void
sl_table_dispose (GObject *object)
{
  SlTable *self = SL_TABLE (object);

  self->is_quiet = TRUE;
  if (self->selection != NULL)
    gtk_single_selection_set_model (self->selection, NULL);
  self->selection = NULL;
  G_OBJECT_CLASS (sl_table_parent_class)->dispose (object);
}

static void
sl_table_finalize (GObject *object)
{
  g_ptr_array_unref (SL_TABLE (object)->columns);
  G_OBJECT_CLASS (sl_table_parent_class)->finalize (object);
}

static void
sl_table_class_init (SlTableClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sl_table_dispose;
  G_OBJECT_CLASS (klass)->finalize = sl_table_finalize;
  GTK_WIDGET_CLASS (klass)->focus = sl_focus_as_one_stop;
  signals[SORTED] = g_signal_new ("sorted", SL_TYPE_TABLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
  signals[ROW_SELECTED] = g_signal_new ("row-selected", SL_TYPE_TABLE, G_SIGNAL_RUN_LAST, 0, NULL,
                                        NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[ROW_ACTIVATED] = g_signal_new ("row-activated", SL_TYPE_TABLE, G_SIGNAL_RUN_LAST, 0, NULL,
                                         NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
on_selection_changed (SlTable *self)
{
  guint row = sl_table_get_selected (self);

  if (!self->is_quiet && row != GTK_INVALID_LIST_POSITION)
    g_signal_emit (self, signals[ROW_SELECTED], 0, row);
}

static void
on_activate (SlTable *self, guint row)
{
  g_signal_emit (self, signals[ROW_ACTIVATED], 0, row);
}

#if GTK_CHECK_VERSION(4, 10, 0)
static GtkCustomSorter *
make_sorter (Column *column)
{
  return gtk_custom_sorter_new (NULL, NULL, NULL);
}

static void
read_sort (SlTable *self)
{
  GtkColumnViewSorter *sorter = GTK_COLUMN_VIEW_SORTER (gtk_column_view_get_sorter (self->view));

  for (guint i = 0; i < self->columns->len; i++)
    if (((Column *) self->columns->pdata[i])->shown ==
        gtk_column_view_sorter_get_primary_sort_column (sorter))
      self->sort_column = i;
  self->descending = gtk_column_view_sorter_get_primary_sort_order (sorter) == GTK_SORT_DESCENDING;
}
#else
/* GTK cannot be asked for the sort column, but the first sorter that it consults gives it away. */
static int
reveal_column (gconstpointer a, gconstpointer b, gpointer data)
{
  const Column *column = data;

  column->table->sort_column = column->index;
  return -1;
}

static GtkCustomSorter *
make_sorter (Column *column)
{
  return gtk_custom_sorter_new (reveal_column, column, NULL);
}

static void
read_sort (SlTable *self)
{
  self->descending = gtk_sorter_compare (gtk_column_view_get_sorter (self->view), self,
                                         self->view) == GTK_ORDERING_LARGER;
}
#endif

static void
on_sorter_changed (SlTable *self)
{
  if (self->is_quiet)
    return;
  read_sort (self);
  g_signal_emit (self, signals[SORTED], 0);
}

static GtkAdjustment *
get_adjustment (SlTable *self)
{
  return gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view));
}

static void
scroll_to_row (SlTable *self, guint row)
{
#if GTK_CHECK_VERSION(4, 12, 0)
  gtk_column_view_scroll_to (self->view, row, NULL, GTK_LIST_SCROLL_NONE, NULL);
#else
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self->view)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_LIST_VIEW (child))
      gtk_widget_activate_action (child, "list.scroll-to-item", "u", row);
#endif
}

/* GTK divides by the height of the list, and shows one row if that has not been laid out yet. */
static void
scroll_to_selection (SlTable *self)
{
  guint row = sl_table_get_selected (self);

  self->owes_scroll = gtk_adjustment_get_page_size (get_adjustment (self)) == 0;
  if (!self->owes_scroll && row != GTK_INVALID_LIST_POSITION)
    scroll_to_row (self, row);
}

static gboolean
scroll_in_next_frame (GtkWidget *table, GdkFrameClock *clock, gpointer data)
{
  scroll_to_selection (SL_TABLE (table));
  return G_SOURCE_REMOVE;
}

static void
on_laid_out (SlTable *self)
{
  if (self->owes_scroll)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_in_next_frame, NULL, NULL);
}

static void
sl_table_init (SlTable *self)
{
  GtkWidget *scroller = gtk_scrolled_window_new ();

  self->columns = g_ptr_array_new_with_free_func (g_free);
  self->selection =
      g_object_new (GTK_TYPE_SINGLE_SELECTION, "autoselect", FALSE, "can-unselect", TRUE, NULL);
  self->view = GTK_COLUMN_VIEW (gtk_column_view_new (GTK_SELECTION_MODEL (self->selection)));
  gtk_column_view_set_reorderable (self->view, FALSE);
  gtk_widget_add_css_class (GTK_WIDGET (self->view), "data-table");
  gtk_widget_add_css_class (GTK_WIDGET (self->view), "figures");
  gtk_scrolled_window_set_child (GTK_SCROLLED_WINDOW (scroller), GTK_WIDGET (self->view));
  gtk_widget_set_hexpand (scroller, TRUE);
  gtk_widget_set_vexpand (scroller, TRUE);
  adw_bin_set_child (ADW_BIN (self), scroller);

  g_signal_connect_object (self->selection, "selection-changed", G_CALLBACK (on_selection_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (get_adjustment (self), "notify::page-size", G_CALLBACK (on_laid_out),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->view, "activate", G_CALLBACK (on_activate), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_column_view_get_sorter (self->view), "changed",
                           G_CALLBACK (on_sorter_changed), self, G_CONNECT_SWAPPED);
}

/* Unlike a label, an inscription is not measured, which keeps a reset of 200 rows quick. */
static void
set_up_cell (const Column *column, GtkListItem *item)
{
  GtkWidget *cell = g_object_new (
      GTK_TYPE_INSCRIPTION, "xalign", column->kind == SL_COLUMN_FIGURE ? 1.0 : 0.0, "text-overflow",
      column->kind == SL_COLUMN_PATH ? GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_MIDDLE
                                     : GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END,
      "wrap-mode", PANGO_WRAP_CHAR, NULL);

  gtk_list_item_set_child (item, cell);
}

static void
bind_cell (const Column *column, GtkListItem *item)
{
  SlTable *self = column->table;
  g_autofree char *raw = self->cell (self->owner, item, column->index);
  g_autofree char *text = sl_shorten (raw, MAX_CELL_LENGTH);
  g_autofree char *whole = self->tip != NULL ? self->tip (self->owner, item, column->index) : NULL;
  g_autofree char *tip = whole != NULL ? sl_shorten (whole, MAX_CELL_LENGTH) : NULL;
  GtkWidget *cell = gtk_list_item_get_child (item);

  gtk_inscription_set_text (GTK_INSCRIPTION (cell), text);
  if (column->kind != SL_COLUMN_FIGURE)
    gtk_widget_set_tooltip_text (cell, tip != NULL ? tip : text);
}

void
sl_table_set_tip_func (SlTable *self, SlCellFunc tip)
{
  self->tip = tip;
}

/* No version of GTK has a setting for this. */
static void
align_last_title_right (SlTable *self)
{
  GtkWidget *title =
      gtk_widget_get_last_child (gtk_widget_get_first_child (GTK_WIDGET (self->view)));

  if (title != NULL && gtk_widget_get_first_child (title) != NULL)
    gtk_widget_set_halign (gtk_widget_get_first_child (title), GTK_ALIGN_END);
}

void
sl_table_add_column (SlTable *self, const char *title, SlColumnKind kind, int width)
{
  Column *own = g_new (Column, 1);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (title, factory);

  *own = (Column){ self, column, self->columns->len, kind };
  g_ptr_array_add (self->columns, own);
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (set_up_cell), own);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (bind_cell), own);
  gtk_column_view_column_set_resizable (column, TRUE);
  gtk_column_view_column_set_expand (column, kind >= SL_COLUMN_MAIN);
  gtk_column_view_column_set_fixed_width (column, width);
  gtk_column_view_append_column (self->view, column);
  if (kind == SL_COLUMN_FIGURE)
    align_last_title_right (self);
}

SlTable *
sl_table_new (const char *name,
              const SlTableColumn *columns,
              guint n_columns,
              SlCellFunc cell,
              gpointer owner)
{
  SlTable *self = g_object_new (SL_TYPE_TABLE, NULL);

  self->cell = cell;
  self->owner = owner;
  for (guint i = 0; i < n_columns; i++)
    sl_table_add_column (self, _ (columns[i].title), columns[i].kind, columns[i].width);
  sl_widget_set_name (self->view, name);
  return self;
}

/* In two steps, as in sl_row_list_reset(). */
void
sl_table_set_model (SlTable *self, GListModel *model)
{
  g_autoptr (GtkSliceListModel) slice =
      model != NULL ? gtk_slice_list_model_new (g_object_ref (model), 0, SL_ROW_LIST_MAX) : NULL;

  self->is_quiet = TRUE;
  gtk_single_selection_set_model (self->selection, NULL);
  gtk_single_selection_set_model (self->selection, (GListModel *) slice);
  self->is_quiet = FALSE;
}

guint
sl_table_get_n_rows (SlTable *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (self->selection));
}

void
sl_table_set_sort (SlTable *self, guint index, gboolean descending)
{
  const Column *chosen = index < self->columns->len ? self->columns->pdata[index] : NULL;

  self->is_quiet = TRUE;
  for (guint i = 0; i < self->columns->len; i++)
    {
      Column *column = self->columns->pdata[i];
      g_autoptr (GtkSorter) sorter = GTK_SORTER (make_sorter (column));

      gtk_column_view_column_set_sorter (column->shown, sorter);
    }
  gtk_column_view_sort_by_column (self->view, chosen != NULL ? chosen->shown : NULL,
                                  descending ? GTK_SORT_DESCENDING : GTK_SORT_ASCENDING);
  self->sort_column = index;
  self->descending = descending;
  self->is_quiet = FALSE;
}

guint
sl_table_get_sort (SlTable *self, gboolean *descending)
{
  *descending = self->descending;
  return self->sort_column;
}

guint
sl_table_get_selected (SlTable *self)
{
  return gtk_single_selection_get_selected (self->selection);
}

void
sl_table_select (SlTable *self, guint row)
{
  self->is_quiet = TRUE;
  gtk_single_selection_set_selected (self->selection, row);
  self->is_quiet = FALSE;
  scroll_to_selection (self);
}
