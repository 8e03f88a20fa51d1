#include "recipe/sl-recipe.h"
#include "support/sl-test.h"

/* The start of a file, as an early picture and following read it. */

#define N_CUTS 12

static SlTrace *
load_start (GFile *file, guint64 length)
{
  g_autoptr (GError) error = NULL;
  SlTrace *trace = sl_load_file (file, "t", &(SlReadOptions){ .max_bytes = length },
                                 SL_LOAD_KEEP_TEXT, NULL, &error);

  g_assert_true ((trace == NULL) == (error != NULL));
  return trace;
}

/* Returns how many of its starts opened. */
static guint
cut (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GBytes) bytes = g_file_load_bytes (file, NULL, NULL, NULL);
  g_autoptr (SlTrace) whole = load_start (file, 0);

  /* Archives and pages are written in one go, so there a cut may be damage. */
  gboolean is_sound = strstr (path, "containers/tar") == NULL && strstr (path, "/html/") == NULL &&
                      whole != NULL && sl_problems_get_length (sl_trace_get_problems (whole)) == 0;
  guint n_opened = 0;

  for (int i = 0; i < N_CUTS; i++)
    {
      g_autoptr (SlTrace) start = load_start (
          file, (guint64) g_test_rand_int_range (1, (int) g_bytes_get_size (bytes) + 2));

      n_opened += start != NULL;
      g_assert_true (start == NULL || sl_trace_is_partial (start));
      if (start != NULL && is_sound &&
          sl_problems_find_loss (sl_trace_get_problems (start)) != NULL)
        g_test_fail_printf ("%s: %s", path,
                            sl_problems_find_loss (sl_trace_get_problems (start))->message);
    }
  return n_opened;
}

static void
test_kind (gconstpointer kind)
{
  g_autofree char *folder = g_test_build_filename (G_TEST_DIST, "fuzz", "corpus", kind, NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  guint n_opened = 0;

  for (const char *name; (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      g_test_message ("%s", name);
      n_opened += cut (path);
    }
  g_assert_cmpuint (n_opened, >, 0);
}

int
main (int argc, char **argv)
{
  static const char *const kinds[] = { "containers", "html",    "kernel", "ninja",
                                       "perfetto",   "scanner", "stacks", "tables" };

  sl_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autofree char *path = g_strconcat ("/partial/", kinds[i], NULL);

      g_test_add_data_func (path, kinds[i], test_kind);
    }
  return g_test_run ();
}
