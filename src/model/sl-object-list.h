#pragma once

#include <gio/gio.h>

/* A GListModel over an array of objects that no longer changes. */
#define SL_TYPE_OBJECT_LIST (sl_object_list_get_type ())
G_DECLARE_FINAL_TYPE (SlObjectList, sl_object_list, SL, OBJECT_LIST, GObject)

GListModel *sl_object_list_new (GType item_type, GPtrArray *items);
