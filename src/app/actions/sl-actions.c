#include "app/actions/sl-actions.h"

void
sl_actions_attach (SlWindow *window)
{
  sl_open_actions_attach (window);
  sl_import_actions_attach (window);
  sl_view_actions_attach (window);
  sl_save_actions_attach (window);
  sl_change_actions_attach (window);
  sl_close_guard_attach (window);
}
