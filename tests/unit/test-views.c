#include "support/sl-test.h"
#include "views/sl-view-file.h"

#define N_ROUNDS 200

static char *
dup_words (GRand *random)
{
  static const char *const pieces[] = {
    "a", " ", "\"", "\\", "\n", "{", "}", "<b>", "名", "🙂", "\t", "\x1b", "\"path\":\"x\""
  };
  GString *words = g_string_new (NULL);

  for (int count = g_rand_int_range (random, 0, 8); count > 0; count--)
    g_string_append (words, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
  return g_string_free (words, FALSE);
}

static SlViewState *
make_state (GRand *random)
{
  SlViewState *state = sl_view_state_new ();

  state->has_axis = TRUE;
  state->axis =
      g_rand_boolean (random) ? SL_AXIS_CYCLES : sl_axis_for_clock (g_rand_int (random) + 1ULL);
  for (int count = g_rand_int_range (random, 1, 6); count > 0; count--)
    {
      gint64 start =
          (gint64) g_rand_int (random) * g_rand_int_range (random, -G_MAXINT / 2, G_MAXINT / 2);
      g_autofree char *name = dup_words (random);
      g_autofree char *text = dup_words (random);

      state->zoom = (SlRange){ start, start + g_rand_int_range (random, 0, 3) };
      sl_notes_add (state->notes, state->zoom, name, text);
    }
  return state;
}

static GArray *
make_ingredients (const char *path)
{
  g_autoptr (SlProvenance) file =
      sl_provenance_new (path, "1-ab", &(SlReadOptions){ .separator = ';' });
  GArray *ingredients = sl_ingredients_new ();

  sl_ingredients_add (ingredients, file);
  return ingredients;
}

static const char *
get_path (const SlViewFile *view)
{
  g_assert_cmpuint (view->ingredients->len, ==, 1);
  return g_array_index (view->ingredients, SlIngredient, 0).file->path;
}

static void
test_round_trip (void)
{
  static const char *const folders[] = { "/", "/a", "/a/b", "/a/bb", "/a/b/t.json", "/x/y/z" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GArray) ingredients = make_ingredients ("/a/b/t.json");

  for (guint round = 0; round < N_ROUNDS; round++)
    {
      const char *folder = folders[round % G_N_ELEMENTS (folders)];
      g_autoptr (SlViewState) state = make_state (random);
      g_autofree char *written = sl_view_file_format (ingredients, state, folder);
      g_autoptr (GString) text = g_string_new (written);
      g_autoptr (SlViewFile) view = sl_view_file_parse (text, "test", folder);

      g_assert_cmpuint (sl_problems_get_length (view->problems), ==, 0);
      g_assert_cmpstr (get_path (view), ==, "/a/b/t.json");
      g_assert_cmpint (view->state->axis, ==, state->axis);
      g_assert_true (sl_range_equal (view->state->zoom, state->zoom));
      g_assert_true (sl_notes_equal (view->state->notes, state->notes));
    }
}

/* However it is cut after its path, it keeps that and every note that is whole. */
static void
test_cut_anywhere (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  g_autoptr (GArray) ingredients = make_ingredients ("/a/t.json");

  for (guint round = 0; round < N_ROUNDS / 20; round++)
    {
      g_autoptr (SlViewState) state = make_state (random);
      g_autofree char *written = sl_view_file_format (ingredients, state, "/a");
      const char *notes_end = strstr (written, "\n  \"view\"");

      for (const char *cut = strstr (written, "t.json\"") + strlen ("t.json\""); cut[2] != '\0';
           cut++)
        {
          g_autoptr (GString) text = g_string_new_len (written, cut - written);
          g_autoptr (SlViewFile) view = sl_view_file_parse (text, "test", "/a");

          g_assert_cmpuint (sl_problems_get_length (view->problems), >, 0);
          g_assert_cmpstr (get_path (view), ==, "/a/t.json");
          g_assert_true (cut < notes_end || sl_notes_equal (view->state->notes, state->notes));
        }
    }
}

int
main (int argc, char **argv)
{
  sl_test_init (&argc, &argv);
  g_test_add_func ("/views/round-trip", test_round_trip);
  g_test_add_func ("/views/cut-anywhere", test_cut_anywhere);
  return g_test_run ();
}
