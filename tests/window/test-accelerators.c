#include "app/widgets/sl-table.h"
#include "window/sl-ui.h"

#define HOST(category, name, start, duration, args)                                                \
  "{'ph':'X','pid':9,'tid':9,'cat':'" category "','name':'" name "','ts':" #start                  \
  ",'dur':" #duration ",'args':{" args "}},"
#define KERNEL(name, start, duration, id)                                                          \
  "{'ph':'X','pid':0,'tid':7,'cat':'kernel','name':'" name "','ts':" #start ",'dur':" #duration    \
  ",'args':{'correlation':" #id "}},"

/* clang-format off */
static const char training[] = "["
  HOST ("user_annotation", "ProfilerStep#1", 0, 400, "")
  HOST ("cpu_op", "aten::mm", 10, 100, "")
  HOST ("cuda_runtime", "first launch", 20, 10, "'correlation':1")
  HOST ("cuda_runtime", "second launch", 60, 10, "'correlation':2")
  KERNEL ("void ns::gemm<float>(int)", 55, 100, 1)
  KERNEL ("void ns::bias<float>(int)", 160, 60, 2)
  HOST ("user_annotation", "ProfilerStep#2", 400, 600, "")
  HOST ("cpu_op", "load_batch", 410, 400, "")
  HOST ("cuda_runtime", "third launch", 820, 10, "'correlation':3")
  KERNEL ("ncclAllReduce", 850, 140, 3);

static const char tile[] =
  "[{'ph':'M','name':'process_name','args':{'name':'core_trace for tile2,1'}},"
  "{'ph':'X','tid':'a','name':'INSTR_EVENT_0','ts':0,'dur':1},"
  "{'ph':'X','tid':'b','name':'INSTR_EVENT_1','ts':100,'dur':1},"
  "{'ph':'X','tid':'a','name':'INSTR_EVENT_0','ts':300,'dur':1},"
  "{'ph':'X','tid':'b','name':'INSTR_EVENT_1','ts':400,'dur':1},"
  "{'ph':'X','tid':'LOCK_STALL','name':'LOCK_STALL','ts':110,'dur':180},"
  "{'ph':'X','tid':'MEMORY_STALL','name':'MEMORY_STALL','ts':20,'dur':25}]";
/* clang-format on */

static SlView *
show (SlWindow *window, const char *json)
{
  SlTraceTab *tab = sl_ui_open (window, sl_ui_write ("t.json", json));

  g_object_set (sl_window_get_arrangement (window), "panes-height", 360, NULL);
  sl_ui_resize (window, 1280, 900);
  return sl_trace_tab_get_view (tab);
}

static void
test_starved_kernel (SlWindow *window)
{
  SlView *view = show (window, tile);

  sl_ui_click_item (window, "Kernel call");
  sl_ui_find_text (window, "25 cycles (25.0%)");
  sl_ui_screenshot ("kernel-call");
  g_assert_cmphex (sl_ui_get_color (window, "LOCK_STALL"), ==, 0xffd9480f);

  sl_ui_key ("ctrl+4");
  sl_ui_click_text (window, "The pauses between calls take 200 cycles, or 49.9% of the time. The "
                            "core waits in LOCK_STALL for 90.0% of that.");
  g_assert_cmpfloat_with_epsilon (sl_viewport_locate (sl_view_get_viewport (view), 100000), 0.05,
                                  0.02);
  sl_ui_click_text (window, "Table");
  sl_ui_find_text (window, "Warm-up");
}

static void
test_operator_and_kernel (SlWindow *window)
{
  SlView *view = show (window, training);

  g_assert_cmphex (sl_ui_get_color (window, "ProfilerStep#1"), ==,
                   sl_ui_get_color (window, "ProfilerStep#2"));
  sl_ui_click_item (window, "aten::mm");
  sl_ui_find_text (window, "160 µs in 2 launches");
  g_assert_cmpuint (sl_view_get_related (view)->len, ==, 2);
  sl_ui_screenshot ("gpu-operator");
  sl_ui_click_item (window, "void ns::gemm<float>(int)");
  sl_ui_find_text (window, "Launch delay");
  sl_ui_find_text (window, "25 µs");
  g_assert_cmpuint (g_array_index (sl_view_get_related (view), SlItem, 0), ==,
                    sl_test_find (sl_view_get_trace (view), "aten::mm"));
  sl_ui_click_item (window, "Waiting for the host");
  sl_ui_find_text (window, "600 µs");
  g_assert_null (sl_view_get_related (view));
}

static void
test_steps_set_the_scope (SlWindow *window)
{
  SlView *view = show (window, training);

  sl_ui_key ("ctrl+4");
  sl_ui_find_text (window, "On the host, load_batch covers the most idle time: 400 µs, or 63.0%.");
  sl_ui_click_text (window, "Steps");
  sl_ui_click_text (sl_ui_find (window, SL_TYPE_TABLE), "ProfilerStep#1");
  sl_ui_find_text (window, "Only the selected range");
  g_assert_cmpint (sl_view_get_range (view).end, ==, 400000);
  sl_ui_key ("Down");
  g_assert_cmpuint (sl_view_get_selection (view).item, ==,
                    sl_test_find (sl_view_get_trace (view), "ProfilerStep#2"));
  g_assert_cmpint (sl_view_get_range (view).start, ==, 400000);
  sl_ui_wait_until (sl_ui_look_for_text (window, "Operators") == NULL);
  sl_ui_settle ();
  sl_ui_screenshot ("gpu-steps");
  sl_ui_click_text (window, "Kernels");
  sl_ui_wait_until (sl_table_get_n_rows (sl_ui_find (window, SL_TYPE_TABLE)) == 1);
  sl_ui_click_text (window, "Whole Trace");
  sl_ui_find_text (window, "Operators");
  g_assert_cmpstr (
      gtk_widget_get_tooltip_text (sl_ui_find_text (sl_ui_find (window, SL_TYPE_TABLE), "gemm")),
      ==, "void ns::gemm<float>(int)");
}

static void
test_findings_lead_to_the_device (SlWindow *window)
{
  SlView *view = show (window, training);
  SlTrace *trace = sl_view_get_trace (view);

  sl_ui_key ("ctrl+4");
  sl_ui_click_text (window, "aten::mm takes the most GPU time: 160 µs, or 53.3%.");
  g_assert_cmpuint (sl_view_get_selection (view).item, ==,
                    sl_test_find (trace, "void ns::gemm<float>(int)"));
  sl_ui_click_text (window, "ProfilerStep#2 is the longest step, at 600 µs, against 400 µs for "
                            "ProfilerStep#1. Its exposed communication is 140 µs, against 0 ns.");
  g_assert_cmpuint (sl_view_get_selection (view).item, ==, sl_test_find (trace, "ncclAllReduce"));
}

int
main (int argc, char **argv)
{
  sl_ui_init (&argc, &argv);
  sl_ui_add_test ("/accelerators/starved-kernel", test_starved_kernel);
  sl_ui_add_test ("/accelerators/operator-and-kernel", test_operator_and_kernel);
  sl_ui_add_test ("/accelerators/steps-set-the-scope", test_steps_set_the_scope);
  sl_ui_add_test ("/accelerators/findings-lead-to-the-device", test_findings_lead_to_the_device);
  return sl_ui_run ();
}
