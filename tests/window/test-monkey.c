/* Seeded random clicks, keys and actions. Any warning is fatal, and the sanitizers watch.
 * With -m thorough it plays ten rounds, each of which -p can replay alone. */

#include "window/sl-ui.h"

#define N_STEPS 300
#define N_THOROUGH_ROUNDS 10
#define HEADER_HEIGHT 50

#define PICK(choices) ((choices)[pick (G_N_ELEMENTS (choices))])

static GRand *chance;

static int
pick (int limit)
{
  return g_rand_int_range (chance, 0, MAX (limit, 1));
}

/* Copies, so that saving in place touches nothing that matters. */
static void
open_case (SlWindow *window)
{
  static const char *const names[] = {
    "android-trace.json",        "clang19-source.json", "cycles-as-ts.json",
    "counter-three-series.json", "flow-on-be.json",     "async-overlap-one-id.json",
    "unescaped-quotes.json",     "regions-padded.csv",  "empty.json",
  };
  const char *name = PICK (names);
  g_autofree char *relative = g_build_filename ("cases", name, NULL);
  g_autoptr (GFile) original = g_file_new_for_path (sl_test_get_path (relative));
  g_autoptr (GFile) copy = g_file_new_for_path (sl_ui_get_path (name));

  if (!g_file_query_exists (copy, NULL))
    g_assert_true (g_file_copy (original, copy, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL));
  sl_window_open (window, copy, NULL);
}

static void
activate_action (SlWindow *window)
{
  static const char *const panes[] = { "selection", "statistics", "events", "analysis",
                                       "problems" };
  GActionGroup *group = G_ACTION_GROUP (window);
  g_auto (GStrv) names = g_action_group_list_actions (group);
  const char *name = names[pick ((int) g_strv_length (names))];

  if (pick (4) == 0)
    g_action_group_activate_action (group, "show-pane", g_variant_new_string (PICK (panes)));
  else if (g_action_group_get_action_parameter_type (group, name) == NULL)
    g_action_group_activate_action (group, name, NULL);
}

static void
press_keys (void)
{
  static const char *const keys[] = {
    "w",      "a",         "s",    "d",      "f",       "m",         "e",           "1",
    "plus",   "minus",     "Left", "Right",  "Up",      "Down",      "Home",        "End",
    "Prior",  "Next",      "Tab",  "Escape", "ctrl+f",  "ctrl+a",    "ctrl+c",      "ctrl+z",
    "ctrl+0", "BackSpace", "less", "Delete", "ctrl+Up", "ctrl+Left", "shift+Right", "bracketleft",
  };

  /* These two can open a file dialog, so no key follows them before the next look. */
  static const char *const last_keys[] = { "Return", "space", "Tab", "Escape" };
  const char *first = PICK (keys);

  sl_ui_xdotool ("key --delay 1 %s %s", first, PICK (last_keys));
}

/* It keeps off the header, where the window manager would take over. */
static void
point_somewhere (GtkWidget *window)
{
  int x = 10 + pick (gtk_widget_get_width (window) - 20);

  sl_ui_move (window, x,
              HEADER_HEIGHT + pick (gtk_widget_get_height (window) - HEADER_HEIGHT - 10));
}

static void
use_pointer (GtkWidget *window)
{
  static const char *const gestures[] = {
    "click 1",
    "click 1",
    "click --repeat 2 --delay 1 1",
    "click 3",
    "click --repeat 9 --delay 1 4",
    "click --repeat 3 --delay 1 5",
    "keydown ctrl click --repeat 20 --delay 1 4 keyup ctrl",
    "mousedown 1 mousemove_relative 40 5 mousemove_relative 90 0 mouseup 1",
    ("keydown shift mousedown 1 mousemove_relative -- -30 0 mousemove_relative -- -70 0 mouseup 1 "
     "keyup shift"),
  };

  point_somewhere (window);
  sl_ui_xdotool ("%s", PICK (gestures));
}

/* Random input must not choose files or start other programs. */
static void
dismiss_doors (void)
{
  GtkDialog *dialog;

  while ((dialog = sl_ui_look_for_type (NULL, GTK_TYPE_FILE_CHOOSER_DIALOG)) != NULL ||
         (dialog = sl_ui_look_for_type (NULL, GTK_TYPE_APP_CHOOSER_DIALOG)) != NULL)
    {
      gtk_dialog_response (dialog, GTK_RESPONSE_CANCEL);
      sl_ui_settle ();
    }
}

static gboolean
stay_open (void)
{
  return TRUE;
}

static void
test_monkey (SlWindow *window)
{
  guint n_steps_with_trace = 0;

  g_rand_set_seed (chance,
                   (guint32) g_ascii_strtoull (strrchr (g_test_get_path (), '-') + 1, NULL, 10));
  g_signal_connect (window, "close-request", G_CALLBACK (stay_open), NULL);
  sl_ui_open_example (window);
  for (guint step = 0; step < N_STEPS; step++)
    {
      GtkWidget *top = sl_ui_look_for_type (NULL, GTK_TYPE_WINDOW);
      int kind = pick (20);

      if (kind < 4 && top != GTK_WIDGET (window))
        gtk_window_close (GTK_WINDOW (top));
      else if (kind == 0 || (kind < 8 && sl_window_get_view (window) == NULL))
        open_case (window);
      else if (kind < 4)
        activate_action (window);
      else if (kind < 11)
        press_keys ();
      else
        use_pointer (top);
      sl_ui_settle ();
      dismiss_doors ();
      n_steps_with_trace += sl_window_get_view (window) != NULL;
    }
  g_assert_cmpuint (n_steps_with_trace, >, N_STEPS / 3);
}

int
main (int argc, char **argv)
{
  chance = g_rand_new ();
  sl_ui_init (&argc, &argv);
  gtk_settings_reset_property (gtk_settings_get_default (), "gtk-double-click-time");
  for (guint seed = 1; seed <= (g_test_thorough () ? N_THOROUGH_ROUNDS : 1); seed++)
    {
      g_autofree char *path = g_strdup_printf ("/monkey/seed-%u", seed);

      sl_ui_add_test (path, test_monkey);
    }
  return sl_ui_run ();
}
