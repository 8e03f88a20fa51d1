#pragma once

#include <gtk/gtk.h>

/* A list model that is only a length, for views whose data lives in plain arrays. A factory asks
 * its list item for the position. Ten million rows cost nothing until they are shown. */
#define SL_TYPE_ROW_LIST (sl_row_list_get_type ())
G_DECLARE_FINAL_TYPE (SlRowList, sl_row_list, SL, ROW_LIST, GObject)

/* GTK adds up row heights in an int. */
#define SL_ROW_LIST_MAX 40000000U

SlRowList *sl_row_list_new (void);

/* Replaces every row. */
void sl_row_list_reset (SlRowList *list, guint n_rows);

/* A view whose rows act on a single click. It takes @list. @set_up and @bind get @owner and a
 * GtkListItem. */
GtkWidget *sl_row_list_make_view (SlRowList *list,
                                  GCallback set_up,
                                  GCallback bind,
                                  gpointer owner);
