#include "window/sl-ui.h"

#define TILE "{'ph':'M','name':'process_name','args':{'name':'core_trace for tile2,1'}}"
#define EPOCH_US G_GINT64_CONSTANT (1750000000000000)

static SlView *
show (SlWindow *window, const char *json)
{
  return sl_trace_tab_get_view (sl_ui_open (window, sl_ui_write ("t.json", json)));
}

static void
assert_view_starts (SlView *view, gint64 start)
{
  g_assert_cmpint (sl_view_get_viewport (view)->origin, ==, start);
}

static void
test_stray_time (SlWindow *window)
{
  g_autoptr (GString) json = g_string_new ("[{'ph':'X','name':'stray','ts':0,'dur':1}");
  SlView *view;

  for (int i = 0; i < 10; i++)
    g_string_append_printf (json, ",{'ph':'X','name':'work','ts':%" G_GINT64_FORMAT ",'dur':500}",
                            EPOCH_US + 1000 * i);
  view = show (window, g_string_append_c (json, ']')->str);
  sl_ui_screenshot ("stray-time");
  assert_view_starts (view, EPOCH_US * 1000);
  g_assert_cmpfloat (sl_view_get_viewport (view)->length, ==, 9500000);
  g_assert_true (sl_ui_shows (window, "11 intervals · 9.5 ms"));

  sl_ui_key ("ctrl+0");
  assert_view_starts (view, 0);
  sl_ui_key ("ctrl+0");
  assert_view_starts (view, EPOCH_US * 1000);
}

static void
test_clock_rate (SlWindow *window)
{
  show (window, "{'spanlane':{'version':1,'unit':'cycles','clock_hz':1800000000},'traceEvents':["
                "{'ph':'X','name':'tick','ts':1,'dur':1},{'ph':'X','name':'rest','ts':2,'dur':17,"
                "'tdur':9}]}");
  sl_ui_click_item (window, "tick");
  sl_ui_find_text (window, "0.556 ns");
  sl_ui_click_item (window, "rest");
  sl_ui_find_text (window, "CPU time");
  sl_ui_find_text (window, "5 ns");
  sl_ui_screenshot ("clock-rate");
}

static void
test_capture_order (SlWindow *window)
{
  show (window, "[" TILE ",{'ph':'i','name':'a','ts':0,'args':{'pc':400}},"
                "{'ph':'i','name':'b','ts':3,'args':{'pc':432}},"
                "{'ph':'i','name':'c','ts':6,'args':{'pc':448}}]");
  sl_ui_click_item (window, "b");
  sl_ui_find_text (window, "Capture order");
  sl_ui_screenshot ("capture-order");
  g_assert_false (sl_ui_shows (window, "cycles"));
}

int
main (int argc, char **argv)
{
  sl_ui_init (&argc, &argv);
  sl_ui_add_test ("/times/stray-time", test_stray_time);
  sl_ui_add_test ("/times/clock-rate", test_clock_rate);
  sl_ui_add_test ("/times/capture-order", test_capture_order);
  return sl_ui_run ();
}
