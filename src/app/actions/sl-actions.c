#include "app/actions/sl-actions.h"

void
sl_actions_attach (SlWindow *window)
{
  sl_drop_attach (window);
  sl_help_attach (window);
  sl_analysis_actions_attach (window);
  sl_open_actions_attach (window);
  sl_import_actions_attach (window);
  sl_picture_actions_attach (window);
  sl_view_actions_attach (window);
  sl_save_actions_attach (window);
  sl_table_actions_attach (window);
  sl_change_actions_attach (window);
  sl_close_guard_attach (window);
  sl_recent_files_attach (window);
  sl_reload_attach (window);
  sl_open_elsewhere_attach (window);
}
