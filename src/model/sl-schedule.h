#pragma once

#include "model/sl-trace.h"

/* Which thread ran on which CPU, and what each did otherwise. Both are lanes of states. */

#define SL_CPU_FREQUENCY "cpu_frequency"
#define SL_CPU_IDLE "cpu_idle"

/* In the order in which they are stacked. */
typedef enum
{
  SL_STATE_RUNNING,
  SL_STATE_RUNNABLE,
  SL_STATE_BLOCKED,
  SL_STATE_OTHER,
  SL_STATE_SLEEPING,
  SL_N_THREAD_STATES,
} SlThreadState;

/* Nothing is drawn for it. */
#define SL_STATE_UNKNOWN SL_N_THREAD_STATES

/* The first is for programs, and the second is translated. */
const char *sl_thread_state_get_id (SlThreadState state);
const char *sl_thread_state_get_title (SlThreadState state);

/* As kernel text has it, for a thread that leaves its CPU. */
char sl_thread_state_get_letter (SlThreadState state);

/* The groups of lanes in a system trace that are no processes. */
typedef enum
{
  SL_GROUP_NONE,
  SL_GROUP_CPUS,
  SL_GROUP_CPU_COUNTERS,
  SL_GROUP_OTHER_THREADS,
  SL_GROUP_KERNEL_THREADS,
  SL_GROUP_KERNEL_EVENTS,
} SlSystemGroup;

/* What stands for its pid, and its translated name. */
const char *sl_system_group_get_id (SlSystemGroup group);
const char *sl_system_group_get_title (SlSystemGroup group);
SlSystemGroup sl_process_get_system_group (SlProcess *process);

char *sl_cpu_dup_name (guint cpu);

extern const SlLaneRole sl_role_cpu;
extern const SlLaneRole sl_role_thread_states;

/* Whether it has either role. */
gboolean sl_lane_holds_scheduling (SlLane *lane);

/* A thread as the scheduler knows it. */
typedef struct
{
  guint group;
  guint32 tid;
  guint32 written_pid;
  char *pid; /* as the trace has it; that of a thread of no known process is its tid */
  char *name;
  char *process_name;
  gboolean has_process;
  gboolean is_in_process; /* its lanes are in one, perhaps only as its tid is that pid */
  SlThread *states;       /* either may be NULL */
  SlThread *work;
} SlTask;

const SlTask *sl_trace_get_tasks (SlTrace *trace, gsize *count);

/* The lanes of the CPUs. A lane's id is its CPU's number. */
const GPtrArray *sl_trace_get_cpus (SlTrace *trace);

/* While its machine was recorded. At other times a CPU is not idle, but unknown. */
SlRange sl_cpu_get_recorded (SlThread *cpu);

/* That of a lane of work or of thread states. NULL for any other. */
const SlTask *sl_thread_get_task (SlThread *thread);

/* Whether it is the strip of states above a lane of work. */
gboolean sl_thread_is_strip (SlThread *thread);

/* For an item on a CPU's lane: who ran. For a runnable state: who woke the thread or took its CPU,
 * or NULL if an interrupt did. */
const SlTask *sl_trace_get_actor (SlTrace *trace, SlItem item);

/* For items on a lane of thread states. The second is NULL unless the thread was running. */
SlThreadState sl_trace_get_state (SlTrace *trace, SlItem item);
SlThread *sl_trace_get_cpu_of (SlTrace *trace, SlItem item);

/* The item of a lane of states that holds @time, the earlier of two. SL_NO_ITEM if none does. */
SlItem sl_thread_find_state (SlThread *thread, gint64 time);

/* For a thread's wait: the runnable state that it is, or that follows it. Else SL_NO_ITEM. */
SlItem sl_trace_find_wakeup (SlTrace *trace, SlItem item);

/* Whether the thread of a runnable state lost its CPU, and was not woken. */
gboolean sl_trace_was_preempted (SlTrace *trace, SlItem runnable);

/* What ended the wait that @item is, or made it begin if the thread lost its CPU: the other
 * thread's running state. SL_NO_ITEM if there is none. */
SlItem sl_trace_find_waker (SlTrace *trace, SlItem item);
