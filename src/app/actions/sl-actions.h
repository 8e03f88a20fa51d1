#pragma once

#include "app/report/sl-table-view.h"
#include "app/sl-window.h"

/* Gives a new window its features. Each lives in a file of its own and has one line here. */
void sl_actions_attach (SlWindow *window);

void sl_analysis_actions_attach (SlWindow *window);
void sl_open_actions_attach (SlWindow *window);
void sl_import_actions_attach (SlWindow *window);
void sl_picture_actions_attach (SlWindow *window);
void sl_view_actions_attach (SlWindow *window);
void sl_save_actions_attach (SlWindow *window);
void sl_change_actions_attach (SlWindow *window);
void sl_close_guard_attach (SlWindow *window);

void sl_drop_attach (SlWindow *window);
void sl_help_attach (SlWindow *window);
void sl_open_elsewhere_attach (SlWindow *window);
void sl_recent_files_attach (SlWindow *window);
void sl_reload_attach (SlWindow *window);
void sl_table_actions_attach (SlWindow *window);

/* The table in front in the tab of a build or a comparison, or NULL. */
SlTableView *sl_window_reveal_table (SlWindow *window);
