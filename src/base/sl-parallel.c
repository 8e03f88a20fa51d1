#include "base/sl-parallel.h"

#include <pthread.h>
#include <stdatomic.h>

/* POSIX threads and locks are used for parallel work throughout, because ThreadSanitizer cannot
 * see GLib's. */

#define MAX_WIDTH 64

typedef struct
{
  atomic_size_t next;
  gsize count;
  SlParallelFunc func;
  gpointer data;
} Loop;

typedef struct
{
  Loop *loop;
  guint number;
  pthread_t thread;
} Worker;

static _Thread_local gboolean inside_loop;

guint
sl_parallel_get_width (void)
{
  const char *setting = g_getenv ("SPANLANE_THREADS");
  guint64 width;

  if (inside_loop)
    return 1;
  if (setting != NULL && g_ascii_string_to_unsigned (setting, 10, 1, MAX_WIDTH, &width, NULL))
    return (guint) width;
  return MIN (g_get_num_processors (), MAX_WIDTH);
}

static void *
run_worker (void *data)
{
  const Worker *worker = data;
  Loop *loop = worker->loop;
  gboolean was_inside = inside_loop;
  gsize index;

  inside_loop = was_inside || loop->count > 1;
  while ((index = atomic_fetch_add (&loop->next, 1)) < loop->count)
    loop->func (index, worker->number, loop->data);
  inside_loop = was_inside;
  return NULL;
}

void
sl_parallel_for (gsize count, SlParallelFunc func, gpointer data)
{
  Loop loop = { .count = count, .func = func, .data = data };
  Worker workers[MAX_WIDTH] = { { .loop = &loop } };
  gsize width = MIN (count, sl_parallel_get_width ());
  guint started = 1;

  for (; started < width; started++)
    {
      workers[started] = (Worker){ .loop = &loop, .number = started };
      if (pthread_create (&workers[started].thread, NULL, run_worker, &workers[started]) != 0)
        break;
    }
  run_worker (&workers[0]);
  for (guint i = 1; i < started; i++)
    pthread_join (workers[i].thread, NULL);
}
