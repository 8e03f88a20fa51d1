#include "model/sl-schedule.h"
#include "window/sl-ui.h"

#define SWITCH(time, from, from_tid, state, to, to_tid)                                            \
  from "-" #from_tid " (10) [000] d..2 " #time ": sched_switch: prev_comm=" from                   \
       " prev_pid=" #from_tid " prev_prio=120 prev_state=" state " ==> next_comm=" to              \
       " next_pid=" #to_tid " next_prio=120\n"

/* clang-format off */
static const char slow_frame[] =
  "# tracer: nop\n"
  SWITCH (1.000, "<b>loader", 11, "S", "app", 10)
  "app-10 (10) [000] ...1 1.001: tracing_mark_write: B|10|performTraversals\n"
  SWITCH (1.002, "app", 10, "S", "<b>loader", 11)
  "<b>loader-11 (10) [000] ...1 1.003: tracing_mark_write: B|10|decode\n"
  "<b>loader-11 (10) [000] ...1 1.004: irq_handler_entry: irq=3\n"
  "<b>loader-11 (10) [000] d..3 1.008: sched_waking: comm=app pid=10 prio=120 target_cpu=000\n"
  "<b>loader-11 (10) [000] ...1 1.009: tracing_mark_write: E|10\n"
  SWITCH (1.010, "<b>loader", 11, "S", "app", 10)
  "app-10 (10) [000] ...1 1.011: tracing_mark_write: E|10\n";
/* clang-format on */

static SlView *
show (SlWindow *window)
{
  SlTraceTab *tab = sl_ui_open (window, sl_ui_write ("trace.txt", slow_frame));

  g_object_set (sl_window_get_arrangement (window), "panes-height", 360, NULL);
  sl_ui_resize (window, 1280, 900);
  return sl_trace_tab_get_view (tab);
}

static void
test_why_a_frame_was_slow (SlWindow *window)
{
  SlView *view = show (window);
  SlTrace *trace = sl_view_get_trace (view);
  SlItem item;

  sl_ui_click_item (window, "performTraversals");
  sl_ui_find_text (window, "6 ms (60.0%)");
  sl_ui_find_text (window, "CPU 0: 2 ms");
  sl_ui_find_text (window, "<b>loader (app), in decode");
  sl_ui_screenshot ("system-frame");

  sl_ui_click_item (window, "Runnable");
  sl_ui_find_text (window, "During");
  sl_ui_key ("bracketleft");
  item = sl_view_get_selection (view).item;
  g_assert_cmpuint (sl_thread_get_task (sl_trace_get_thread_of (trace, item))->tid, ==, 11);
  g_assert_cmpint (sl_trace_get_state (trace, item), ==, SL_STATE_RUNNING);
}

static void
test_report_and_first_look (SlWindow *window)
{
  SlView *view = show (window);
  const SlLayout *layout = &sl_view_get_chart (view)->layout;

  g_assert_cmpstr (sl_lane_get_name (layout->tracks[1].lane), ==, "CPU 0");
  g_assert_true (sl_track_is_strip (&layout->tracks[3]));
  g_assert_true (layout->tracks[layout->n_tracks - 1].flags & SL_TRACK_COLLAPSED);
  sl_ui_key ("ctrl+4");
  sl_ui_click_text (window, "The longest wait for a CPU is 2 ms, by app.");
  g_assert_cmpint (sl_trace_get_state (sl_view_get_trace (view), sl_view_get_selection (view).item),
                   ==, SL_STATE_RUNNABLE);
  sl_ui_screenshot ("system-report");
}

int
main (int argc, char **argv)
{
  sl_ui_init (&argc, &argv);
  sl_ui_add_test ("/system/slow-frame", test_why_a_frame_was_slow);
  sl_ui_add_test ("/system/report", test_report_and_first_look);
  return sl_ui_run ();
}
