#pragma once

#include "app/timeline/sl-timeline.h"
#include "app/window/sl-window.h"
#include "support/sl-test.h"

/* Drives the real window, in this process, with real input from xdotool. Each call returns once the
 * input has arrived and background tasks are done. Run the program under support/with-display, on
 * X11 or Wayland. */

typedef void (*SlUiTest) (SlWindow *window);

void sl_ui_init (int *argc, char ***argv);

/* The test gets a fresh, focused window of 1280x800, a scratch folder and no remembered state. */
void sl_ui_add_test (const char *path, SlUiTest test);
int sl_ui_run (void);

/* A path in the scratch folder, valid until the test ends. */
const char *sl_ui_get_path (const char *name);

/* Writes a file there, with each ' as ", and returns its path. */
const char *sl_ui_write (const char *name, const char *text);
gboolean sl_ui_file_holds (const char *name, const char *part);

/* Opens a file and waits until it is shown, or has failed. */
SlTraceTab *sl_ui_open (SlWindow *window, const char *path);
SlTraceTab *sl_ui_open_example (SlWindow *window);

/* For an import dialog to call. */
void sl_ui_open_with (gpointer window, GFile *file, const SlReadOptions *options);

void sl_ui_settle (void);

/* For a test that holds up @count tasks on purpose: no call waits for those. */
void sl_ui_allow_stalled_tasks (guint count);
void sl_ui_resize (gpointer window, int width, int height);

/* Runs the main loop once. It fails the test after a minute of waiting since @since. */
void sl_ui_wait_step (gint64 since, const char *what);

#define sl_ui_wait_until(condition)                                                                \
  for (gint64 sl_since = g_get_monotonic_time (); !(condition);)                                   \
  sl_ui_wait_step (sl_since, #condition)

/* Mapped widgets below @root, popovers included; a NULL root is every window. The find functions
 * wait for one and fail without. Text matches a label, an inscription or a tooltip, mnemonics
 * aside. */
gpointer sl_ui_find (gpointer root, GType type);
gpointer sl_ui_find_text (gpointer root, const char *text);
gpointer sl_ui_look_for_type (gpointer root, GType type);
gpointer sl_ui_look_for_text (gpointer root, const char *text);

/* Whether some label below @root contains @part. */
gboolean sl_ui_shows (gpointer root, const char *part);

/* Runs xdotool with these space-separated arguments, such as "keydown w" or "click 5". */
void sl_ui_xdotool (const char *format, ...) G_GNUC_PRINTF (1, 2);
void sl_ui_key (const char *keys);
void sl_ui_type (const char *text);
void sl_ui_move (gpointer widget, double x, double y);

/* Each is a first click. However late, a "click 1" from xdotool after it makes it a double one. */
void sl_ui_click_at (gpointer widget, double x, double y);
void sl_ui_click (gpointer widget);
void sl_ui_click_text (gpointer root, const char *text);
void sl_ui_answer (const char *label); /* in the message dialog */
void sl_ui_drag (gpointer widget, double x0, double y0, double x1, double y1);

/* Puts @path into the file dialog that is opening, and accepts it. The second also agrees to
 * replace the file. */
void sl_ui_choose_file (const char *path);
void sl_ui_choose_existing_file (const char *path);

/* Clicks the middle of the first item called @name, which must be in view. */
void sl_ui_click_item (SlWindow *window, const char *name);
SlColor sl_ui_get_color (SlWindow *window, const char *name);

/* What another program gets when it pastes. */
char *sl_ui_paste (void);

/* Saves the screen as NAME.png in the folder SPANLANE_TEST_SHOTS, if that is set. */
void sl_ui_screenshot (const char *name);
