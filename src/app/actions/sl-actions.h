#pragma once

#include "app/report/sl-table-view.h"
#include "app/window/sl-window.h"

/* Each gives a new window one group of actions, and has a line in sl-application.c. */
void sl_analysis_actions_attach (SlWindow *window);
void sl_change_actions_attach (SlWindow *window);
void sl_close_guard_attach (SlWindow *window);
void sl_import_actions_attach (SlWindow *window);
void sl_open_actions_attach (SlWindow *window);
void sl_picture_actions_attach (SlWindow *window);
void sl_query_actions_attach (SlWindow *window);
void sl_save_actions_attach (SlWindow *window);
void sl_table_actions_attach (SlWindow *window);
void sl_view_actions_attach (SlWindow *window);

/* Enables each action while the current tab allows it. It comes after all others. */
void sl_action_states_attach (SlWindow *window);

/* The report's table that is on screen, or NULL. A comparison first shows its hidden tables. */
SlTableView *sl_window_reveal_table (SlWindow *window);
