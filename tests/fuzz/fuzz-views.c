#include "chart/sl-figure.h"
#include "fuzz/sl-fuzz.h"
#include "views/sl-view-file.h"

static void
lay_out (SlViewState *state)
{
  g_autoptr (SlTrace) trace =
      sl_test_load ("[{'ph':'X','name':'a','pid':1,'tid':1,'ts':0,'dur':1000},{'ph':'X','name':'b',"
                    "'pid':1,'tid':1,'ts':1,'dur':9}]");
  SlFigureOptions options = SL_FIGURE_OPTIONS_DEFAULT;
  g_autoptr (SlChart) chart = NULL;
  g_autoptr (SlFigure) figure = NULL;

  sl_view_state_fit (state, trace);
  sl_view_state_use_colors (state, NULL);
  if (state->selection.lane != NULL)
    sl_identity_find (&state->selection, trace);
  chart = sl_chart_new (trace, &state->settings, NULL);
  options.notes = state->notes;
  figure = sl_figure_new (chart, &options);
  g_assert_cmpfloat (sl_figure_get_height (figure), >, 0);
}

/* Whatever is read is written as a sound view with the same notes. No input is ever opened. */
int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GString) text = g_string_new_len ((const char *) data, (gssize) size);
  g_autoptr (SlViewFile) view = sl_view_file_parse (text, "test", "/a/b");
  g_autofree char *written = sl_view_file_format (view->ingredients, view->state, "/a/b");
  g_autoptr (SlViewFile) again =
      sl_view_file_parse (g_string_assign (text, written), "test", "/a/b");

  g_assert_true (g_utf8_validate (written, -1, NULL));
  g_assert_true (sl_notes_equal (view->state->notes, again->state->notes));
  lay_out (view->state);
  return 0;
}
