#pragma once

#include <adwaita.h>

#include "base/sl-json.h"

/* JSON as a tree of keys and values, with numbers as they were written. Ctrl+C copies a row's
 * value. */
#define SL_TYPE_JSON_TREE (sl_json_tree_get_type ())
G_DECLARE_FINAL_TYPE (SlJsonTree, sl_json_tree, SL, JSON_TREE, AdwBin)

/* @name is for screen readers. */
SlJsonTree *sl_json_tree_new (const char *name);

/* Gets the row's path, as in grid[0], and its value. */
typedef GMenuModel *(*SlJsonMenuFunc) (const char *path, SlSlice value);

/* Shows the members of @json, which is copied and must be valid. Without @make_menu, the rows have
 * no menu. */
void sl_json_tree_show (SlJsonTree *tree, const char *json, SlJsonMenuFunc make_menu);

const char *sl_json_tree_get_json (SlJsonTree *tree);
