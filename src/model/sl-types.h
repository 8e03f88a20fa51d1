#pragma once

#include <gio/gio.h>

/* The model's objects point at each other, so their types are declared together. A trace owns its
 * lanes: hold it, or a list model of them, for as long as you use them. */

#define SL_TYPE_TRACE (sl_trace_get_type ())
G_DECLARE_FINAL_TYPE (SlTrace, sl_trace, SL, TRACE, GObject)

/* Only the three types below derive from it. */
#define SL_TYPE_LANE (sl_lane_get_type ())
G_DECLARE_FINAL_TYPE (SlLane, sl_lane, SL, LANE, GObject)

#define SL_TYPE_PROCESS (sl_process_get_type ())
G_DECLARE_FINAL_TYPE (SlProcess, sl_process, SL, PROCESS, SlLane)

#define SL_TYPE_THREAD (sl_thread_get_type ())
G_DECLARE_FINAL_TYPE (SlThread, sl_thread, SL, THREAD, SlLane)

#define SL_TYPE_COUNTER (sl_counter_get_type ())
G_DECLARE_FINAL_TYPE (SlCounter, sl_counter, SL, COUNTER, SlLane)

#define SL_TYPE_INTERVAL (sl_interval_get_type ())
G_DECLARE_FINAL_TYPE (SlInterval, sl_interval, SL, INTERVAL, GObject)
