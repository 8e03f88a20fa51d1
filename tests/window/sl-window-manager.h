#pragma once

/* Returns once the window manager has dealt with all that was sent to it. Clicks pass through it,
 * and it maps, moves and focuses windows, so a round trip to the X server is not enough. The main
 * loop does not run meanwhile. */
void sl_window_manager_sync (void);
