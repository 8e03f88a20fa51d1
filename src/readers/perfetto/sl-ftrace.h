#pragma once

#include "readers/perfetto/sl-perfetto-private.h"

/* The kernel's events and the names of its threads. They become the records that kernel text does.
 */

struct _SlFtrace
{
  SlPerfetto *load;
  SlVector events;           /* SlFtraceEvent */
  SlVector forks;            /* SlFork */
  SlVector threads;          /* SlKernelRecord that name threads and processes */
  GHashTable *thread_places; /* these two are indexes into that plus one, by tid and by pid */
  GHashTable *process_places;
  GHashTable *skipped; /* how many events, by kind */
  SlVector names;      /* guint32: the string numbers of the bundle in hand */
  gint64 started;      /* on the boot clock */
  gint64 valid_from;   /* a full buffer has overwritten some CPU's events before it */
  guint32 valid_from_clock;
  guint8 has_bundle[SL_MAX_CPUS];
  SlKernelEvents *kernel;
};

typedef struct
{
  gint64 time;
  guint32 parent;
  guint32 tid;
  gboolean is_thread;
} SlFork;

enum
{
  SL_FTRACE_BUNDLE_EVENT = 2,
  SL_FTRACE_TID = 2,
  SL_FTRACE_PRINT = 3,
};

SlFtrace *sl_ftrace_new (SlPerfetto *load);
void sl_ftrace_free (SlFtrace *ftrace);

/* The first pass. A @pid of SL_NO_PID or a @name of 0 says nothing. */
void sl_ftrace_note_thread (SlFtrace *ftrace, guint32 tid, guint32 pid, guint32 name);
void sl_ftrace_read_bundle (SlFtrace *ftrace, SlSlice bundle);
void sl_ftrace_read_process_tree (SlFtrace *ftrace, SlSlice tree);
void sl_ftrace_read_service_event (SlFtrace *ftrace, SlSlice event);

/* The second pass. Finishing comes after all else of the document. */
gboolean sl_ftrace_add_events (SlFtrace *ftrace, GError **error);
gboolean sl_ftrace_finish (SlFtrace *ftrace, GError **error);

/* Reads the text of a print event as the line that the kernel would write. */
void sl_ftrace_parse_print (SlSlice print, SlKernelLine *line);
