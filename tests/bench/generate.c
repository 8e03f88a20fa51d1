/* generate SHAPE COUNT FILE: writes a synthetic trace, always the same, and prints the number of
 * intervals and the sum of their durations. */

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_DEPTH 24
#define BURST 64
#define N_SIGNALS 8
#define OBJECT "{\"traceEvents\":[", "]}\n"

/* A time in nanoseconds as microseconds, for printf. */
#define US "%llu.%03llu"
#define AS_US(ns) (ns) / 1000, (ns) % 1000

#define N_PROTO_THREADS 16
#define N_PROTO_NAMES 5000

typedef unsigned long long Number;

typedef struct
{
  FILE *out;
  Number count;
  Number n_written;
  Number total;
  Number random;
  Number gpu_time;
} Generator;

typedef struct
{
  Number start;
  Number duration;
  guint thread;
} Call;

typedef struct
{
  Number now;
  Number starts[MAX_DEPTH];
  guint depth;
} Stack;

typedef void (*CallFunc) (Call call, gpointer data);

static Number
pick (Generator *self, Number limit)
{
  self->random = self->random * 6364136223846793005U + 1442695040888963407U;
  return (self->random >> 24) % limit;
}

/* Returns what separates the interval from the one before. */
static const char *
count_interval (Generator *self, Number duration)
{
  self->total += duration;
  return self->n_written++ > 0 ? "," : "";
}

/* Threads take turns to enter and leave functions. Each call is reported as it returns. */
static void
run_calls (Generator *self,
           Number count,
           guint n_threads,
           Number epoch,
           CallFunc func,
           gpointer data)
{
  g_autofree Stack *stacks = g_new0 (Stack, n_threads);

  for (Number n_returned = 0, n_entered = 0; n_returned < count;)
    {
      guint thread = (guint) pick (self, n_threads);
      Stack *stack = &stacks[thread];

      for (guint step = 0; step < BURST; step++)
        {
          stack->now += 50 + pick (self, 2950);
          if (n_entered < count && pick (self, MAX_DEPTH) >= stack->depth)
            {
              stack->starts[stack->depth++] = stack->now;
              n_entered++;
            }
          else if (stack->depth > 0)
            {
              Number start = stack->starts[--stack->depth];

              func ((Call){ epoch + start, stack->now - start, thread }, data);
              n_returned++;
            }
        }
    }
}

static void
write_named_call (Generator *self, Call call, Number name)
{
  fprintf (self->out,
           "%s{\"pid\":7200,\"tid\":%u,\"ts\":" US ",\"ph\":\"X\",\"cat\":\"app\",\"dur\":" US
           ",\"name\":\"update_%llu (lib/package_%llu.py:%llu)\"}",
           count_interval (self, call.duration), 7200 + call.thread, AS_US (call.start),
           AS_US (call.duration), name, name % 89, name % 811);
}

/* A few of the 5,000 names are common and most are rare. */
static void
write_call (Call call, gpointer self)
{
  Number spread = pick (self, 5000);

  write_named_call (self, call, spread * spread * spread / 5000 / 5000);
}

static void
write_unique_call (Call call, gpointer data)
{
  Generator *self = data;

  write_named_call (self, call, self->n_written);
}

static void
write_stacks (Generator *self, guint n_threads, CallFunc func, gpointer data)
{
  run_calls (self, self->count, n_threads, 50000000000000, func, data);
}

static void
write_calls (Generator *self)
{
  write_stacks (self, 16, write_call, self);
}

static void
write_names (Generator *self)
{
  write_stacks (self, 16, write_unique_call, self);
}

static void
write_threads (Generator *self)
{
  write_stacks (self, 10000, write_call, self);
}

static void
keep_call (Call call, gpointer calls)
{
  g_array_append_val ((GArray *) calls, call);
}

static void
write_shuffled (Generator *self)
{
  g_autoptr (GArray) calls = g_array_new (FALSE, FALSE, sizeof (Call));

  write_stacks (self, 16, keep_call, calls);
  while (calls->len > 0)
    {
      guint index = (guint) pick (self, calls->len);

      write_call (g_array_index (calls, Call, index), self);
      g_array_remove_index_fast (calls, index);
    }
}

static void
write_kernel (Generator *self, Call launch)
{
  Number start = MAX (self->gpu_time, launch.start) + 200;
  Number duration = 500 + pick (self, 3500);
  Number id = self->n_written;

  self->gpu_time = start + duration;
  fprintf (self->out,
           "%s\n  {\n    \"ph\": \"X\", \"cat\": \"kernel\", \"name\": \"void conv_kernel<half, "
           "%llu, Tiles<256, 32> >(half const*, half const*, int)\", \"pid\": 0, \"tid\": 7,\n"
           "    \"ts\": " US ", \"dur\": " US ",\n    \"args\": {\n      \"device\": 0, "
           "\"stream\": 7, \"correlation\": %llu, \"registers per thread\": 48, "
           "\"grid\": [%llu, 1, 1], \"block\": [128, 1, 1]\n    }\n  }",
           count_interval (self, duration), pick (self, 200), AS_US (start), AS_US (duration), id,
           id % 997);
  fprintf (self->out,
           ",\n  {\n    \"ph\": \"s\", \"id\": %llu, \"pid\": 640, \"tid\": %u, \"ts\": " US ",\n"
           "    \"cat\": \"ac2g\", \"name\": \"ac2g\"\n  },\n  {\n    \"ph\": \"f\", \"id\": %llu, "
           "\"pid\": 0, \"tid\": 7, \"ts\": " US ",\n"
           "    \"cat\": \"ac2g\", \"name\": \"ac2g\", \"bp\": \"e\"\n  }",
           id, 640 + launch.thread, AS_US (launch.start), id, AS_US (start));
}

static void
write_operator (Call call, gpointer data)
{
  Generator *self = data;
  const char *separator = count_interval (self, call.duration);
  Number name = pick (self, 300);
  Number size = 1U << pick (self, 13);

  fprintf (self->out,
           "%s\n  {\n    \"ph\": \"X\", \"cat\": \"cpu_op\", \"name\": \"aten::fn_%llu\", "
           "\"pid\": 640, \"tid\": %u,\n    \"ts\": " US ", \"dur\": " US ",\n    \"args\": {\n"
           "      \"External id\": %llu,\"Sequence number\": %llu, \"Input type\": [\"float\", "
           "\"float\"], \"Input Dims\": [[%llu, 64, %llu], [%llu, 512, %llu]], \"Ev Idx\": %llu\n"
           "    }\n  }",
           separator, name, 640 + call.thread, AS_US (call.start), AS_US (call.duration),
           self->n_written, self->n_written / 3, size, 4096 / size, name, size, self->n_written);
  if (self->n_written % 5 == 4 && self->n_written < self->count)
    write_kernel (self, call);
}

static void
write_torch (Generator *self)
{
  run_calls (self, self->count - self->count / 5, 4, 1750000000000000000, write_operator, self);
}

static void
write_aie (Generator *self)
{
  static const char *const signals[N_SIGNALS] = {
    "INSTR_EVENT_0",  "INSTR_EVENT_1",  "INSTR_VECTOR", "MEMORY_STALL",
    "PORT_RUNNING_0", "PORT_RUNNING_1", "LOCK_STALL",   "INSTR_LOCK_RELEASE_REQ",
  };
  Number now[4 * N_SIGNALS] = { 0 };

  for (guint tile = 0; tile < 4; tile++)
    fprintf (self->out,
             "{\"name\": \"process_name\", \"ph\": \"M\", \"pid\": %u, "
             "\"args\": {\"name\": \"core_trace for tile2,%u\"}},",
             tile, tile);
  while (self->n_written < self->count)
    {
      Number lane = pick (self, G_N_ELEMENTS (now));
      Number start = now[lane] + 1 + pick (self, 200);
      Number duration = 1 + pick (self, 1 + pick (self, 160));

      now[lane] = start + duration;
      for (guint edge = 0; edge < 2; edge++)
        fprintf (self->out,
                 "%s {\"name\": \"%s\", \"ts\": %llu, \"ph\": \"%c\", \"pid\": %llu, "
                 "\"tid\": %llu, \"args\": {}}",
                 edge == 0 ? count_interval (self, duration) : ",", signals[lane % N_SIGNALS],
                 start + edge * duration, "BE"[edge], lane / N_SIGNALS, lane % N_SIGNALS);
    }
}

static void
write_counter (Generator *self)
{
  Number level = 1000000;

  for (Number i = 0; i < self->count; i++)
    {
      level = level - level / 4096 + pick (self, 490);
      fprintf (self->out,
               "%s{\"ph\":\"C\",\"name\":\"heap\",\"pid\":1,\"ts\":%llu,\"args\":{\"MB\":" US "}}",
               i > 0 ? "," : "", i * 10, AS_US (level));
    }
}

static void
write_table (Generator *self)
{
  Number now[8] = { 0 };

  while (self->n_written < self->count)
    {
      Number queue = pick (self, G_N_ELEMENTS (now));
      Number start = 1423250000000 + now[queue] + 100 + pick (self, 8900);
      Number duration = 500 + pick (self, 89500);

      count_interval (self, duration);
      now[queue] = start + duration - 1423250000000;
      fprintf (self->out, "Queue %llu\t%llu\t%llu\tKERNEL_%llu\n", queue, start, start + duration,
               pick (self, 40));
    }
}

static void
write_kernel_head (Generator *self, Number tid, Number time)
{
  fprintf (self->out, "%16s-%llu ( 4100) [%03llu] d..2 %llu.%09llu: ", "worker", tid, tid % 8,
           time / 1000000000, time % 1000000000);
}

/* A switch follows every second interval. */
static void
write_ftrace (Generator *self)
{
  Number running[8] = { 4104, 4105, 4106, 4107, 4108, 4109, 4110, 4111 };

  for (Number now = 1000000000000; self->n_written < self->count; now += pick (self, 900))
    {
      Number *tid = &running[pick (self, G_N_ELEMENTS (running))];
      Number duration = 200 + pick (self, 9000);

      count_interval (self, duration);
      write_kernel_head (self, *tid, now);
      fprintf (self->out, "tracing_mark_write: B|4100|handle_%llu\n", pick (self, 400));
      write_kernel_head (self, *tid, now += duration);
      fputs ("tracing_mark_write: E|4100\n", self->out);
      if (self->n_written % 2 == 0)
        continue;
      write_kernel_head (self, *tid, now);
      fprintf (self->out,
               "sched_switch: prev_comm=worker prev_pid=%llu prev_prio=120 prev_state=S ==> "
               "next_comm=worker next_pid=%llu next_prio=120\n",
               *tid, *tid ^ 8);
      *tid ^= 8;
    }
}

static void
put_varint (GString *out, Number value)
{
  for (; value >= 0x80; value >>= 7)
    g_string_append_c (out, (char) (value | 0x80));
  g_string_append_c (out, (char) value);
}

static void
put_number (GString *out, guint field, Number value)
{
  put_varint (out, field << 3);
  put_varint (out, value);
}

/* Makes all of @out from @start on one field. */
static void
enclose (GString *out, guint field, gsize start)
{
  g_autoptr (GString) head = g_string_new (NULL);

  put_varint (head, field << 3 | 2);
  put_varint (head, out->len - start);
  g_string_insert_len (out, (gssize) start, head->str, (gssize) head->len);
}

static void
write_packet (Generator *self, GString *packet, Number thread, Number flags)
{
  put_number (packet, 10, thread + 1);
  put_number (packet, 13, flags);
  enclose (packet, 1, 0);
  fwrite (packet->str, 1, packet->len, self->out);
  g_string_truncate (packet, 0);
}

static void
write_slice_begin (Generator *self,
                   GString *packet,
                   Number thread,
                   Number time,
                   guint8 *is_interned)
{
  Number name = pick (self, N_PROTO_NAMES);
  gsize start;

  put_number (g_string_append (packet, "\x52\x07request"), 4, time % 100000);
  enclose (packet, 4, 0);
  put_number (packet, 9, 1);
  put_number (packet, 10, name + 1);
  enclose (packet, 11, 0);
  put_number (packet, 8, time);
  start = packet->len;
  if (!is_interned[thread * N_PROTO_NAMES + name])
    {
      g_string_append_printf (packet, "handle_%llu", name);
      enclose (packet, 2, start);
      put_number (packet, 1, name + 1);
      enclose (packet, 2, start);
      enclose (packet, 12, start);
    }
  is_interned[thread * N_PROTO_NAMES + name] = TRUE;
  write_packet (self, packet, thread, 2);
}

/* Pairs of nested slices, with interned names and one argument. */
static void
write_proto (Generator *self)
{
  g_autoptr (GString) packet = g_string_new (NULL);
  g_autofree guint8 *is_interned = g_malloc0 (N_PROTO_THREADS * N_PROTO_NAMES);
  Number now[N_PROTO_THREADS];

  for (Number thread = 0; thread < N_PROTO_THREADS; now[thread++] = 1000000000000)
    {
      gsize start;

      put_number (packet, 1, 4100);
      put_number (packet, 2, 4100 + thread);
      enclose (packet, 4, 0);
      put_number (packet, 1, 100 + thread);
      enclose (packet, 60, 0);
      start = packet->len;
      put_number (packet, 11, 100 + thread);
      enclose (packet, 11, start);
      enclose (packet, 59, start);
      write_packet (self, packet, thread, 1);
    }
  while (self->n_written < self->count)
    {
      Number thread = pick (self, N_PROTO_THREADS);
      Number depth = MIN (2, self->count - self->n_written);
      Number starts[2];

      for (Number i = 0; i < depth; i++)
        write_slice_begin (self, packet, thread, starts[i] = now[thread] += 1 + pick (self, 900),
                           is_interned);
      while (depth-- > 0)
        {
          now[thread] += 200 + pick (self, 9000);
          count_interval (self, now[thread] - starts[depth]);
          put_number (packet, 9, 2);
          enclose (packet, 11, 0);
          put_number (packet, 8, now[thread]);
          write_packet (self, packet, thread, 2);
        }
    }
}

static void
write_moment (Generator *self, Number millisecond, gboolean as_date)
{
  time_t second = (time_t) (millisecond / 1000);
  struct tm fields;
  char text[32];

  if (as_date && strftime (text, sizeof text, "%F %T", gmtime_r (&second, &fields)) > 0)
    fprintf (self->out, ",%s.%03llu", text, millisecond % 1000);
  else
    fprintf (self->out, ",%llu", millisecond);
}

static void
write_jobs (Generator *self, gboolean has_dates)
{
  Number now[8] = { 0 };

  while (self->n_written < self->count)
    {
      Number worker = pick (self, G_N_ELEMENTS (now));
      Number start = now[worker] + 1 + pick (self, 900);
      Number duration = 50 + pick (self, 8950);

      count_interval (self, duration * 1000000);
      now[worker] = start + duration;
      fprintf (self->out, "job %llu,worker %llu", pick (self, 40), worker);
      write_moment (self, 1772323200000 + start, has_dates);
      write_moment (self, 1772323200000 + start + duration, has_dates);
      fputc ('\n', self->out);
    }
}

static void
write_numeric (Generator *self)
{
  write_jobs (self, FALSE);
}

static void
write_dated (Generator *self)
{
  write_jobs (self, TRUE);
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    void (*write) (Generator *self);
    const char *head;
    const char *tail;
  } shapes[] = {
    { "aie", write_aie, "[", "]\n" },
    { "calls", write_calls, OBJECT },
    { "torch", write_torch, OBJECT },
    { "shuffled", write_shuffled, OBJECT },
    { "names", write_names, OBJECT },
    { "threads", write_threads, OBJECT },
    { "counter", write_counter, OBJECT },
    { "table", write_table, "", "" },
    { "ftrace", write_ftrace, "# tracer: nop\n", "" },
    { "proto", write_proto, "", "" },
    { "numeric", write_numeric, "Task,Worker,Start (ms),End (ms)\n", "" },
    { "dated", write_dated, "Task,Worker,Start,End\n", "" },
  };

  for (gsize i = 0; argc == 4 && i < G_N_ELEMENTS (shapes); i++)
    if (g_str_equal (argv[1], shapes[i].name))
      {
        Generator self = { fopen (argv[3], "w"), .count = strtoull (argv[2], NULL, 10) };

        if (self.out == NULL)
          g_error ("%s cannot be written", argv[3]);
        fputs (shapes[i].head, self.out);
        shapes[i].write (&self);
        fputs (shapes[i].tail, self.out);
        printf ("%llu %llu\n", self.n_written, self.total);
        return (ferror (self.out) | fclose (self.out)) != 0;
      }
  fputs ("Usage: generate "
         "aie|calls|torch|shuffled|names|threads|counter|table|numeric|dated|ftrace|proto COUNT "
         "FILE\n",
         stderr);
  return 2;
}
