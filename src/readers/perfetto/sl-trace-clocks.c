#include "readers/perfetto/sl-trace-clocks.h"

#include "base/sl-interner.h"
#include "base/sl-sort.h"
#include "readers/perfetto/sl-perfetto-fields.h"
#include "readers/perfetto/sl-protobuf.h"

#define FIRST_PRIVATE_ID 64
#define FIRST_GLOBAL_ID 128
#define MAX_CHAIN 16
#define MAX_TIME (G_MAXINT64 / 2)
#define BYTES_PER_CLOCK 200
#define NO_CLOCK G_MAXUINT32

enum
{
  SNAPSHOT_CLOCK = 1,
  SNAPSHOT_PRIMARY = 2,
};

enum
{
  CLOCK_ID = 1,
  CLOCK_READING,
  CLOCK_IS_INCREMENTAL,
  CLOCK_UNIT,
  N_CLOCK_FIELDS
};

typedef struct
{
  gint64 value; /* in the clock's unit */
  guint32 clock;
  guint32 snapshot;
} Reading;

/* One moment in nanoseconds, on a clock and on the next. */
typedef struct
{
  gint64 from;
  gint64 to;
} Tie;

typedef struct
{
  gint64 unit;
  gboolean is_incremental;
  guint64 now;
  SlVector readings; /* their indexes, as gsize */
  guint32 next;      /* towards the trace's clock, whose own is itself */
  guint distance;
  SlVector ties;
} Clock;

struct _SlTraceClocks
{
  SlInterner *keys;
  SlVector clocks;
  SlVector readings; /* snapshot by snapshot */
  guint32 n_snapshots;
  guint32 primary;
};

static Clock *
get_clock (SlTraceClocks *self, guint32 number)
{
  return &sl_vector_at (&self->clocks, Clock, number);
}

guint32
sl_trace_clocks_find (SlTraceClocks *self, guint32 sequence, guint32 id)
{
  const guint32 key[] = { id >= FIRST_PRIVATE_ID && id < FIRST_GLOBAL_ID ? sequence : 0, id };
  guint32 number = sl_interner_add (self->keys, key, sizeof key)->id;

  if (number == self->clocks.len)
    *sl_vector_push (&self->clocks, Clock) = (Clock){ 1, .next = id == 0 ? number : NO_CLOCK };
  return number;
}

SlTraceClocks *
sl_trace_clocks_new (void)
{
  SlTraceClocks *self = g_new0 (SlTraceClocks, 1);

  self->keys = sl_interner_new_unshared ();
  sl_trace_clocks_find (self, 0, 0);
  return self;
}

void
sl_trace_clocks_free (SlTraceClocks *self)
{
  for (guint32 i = 0; i < self->clocks.len; i++)
    {
      sl_vector_clear (&get_clock (self, i)->readings);
      sl_vector_clear (&get_clock (self, i)->ties);
    }
  sl_vector_clear (&self->clocks);
  sl_vector_clear (&self->readings);
  sl_interner_free (self->keys);
  g_free (self);
}

gsize
sl_trace_clocks_get_memory (SlTraceClocks *self)
{
  return self->clocks.len * BYTES_PER_CLOCK + self->readings.len * 3 * sizeof (Reading);
}

gint64
sl_trace_clocks_read (SlTraceClocks *self, guint32 number, guint64 timestamp)
{
  Clock *clock = get_clock (self, number);

  return (gint64) (clock->is_incremental ? clock->now += timestamp : timestamp);
}

static void
add_reading (SlTraceClocks *self, guint32 number, gint64 value)
{
  SlVector *own = &get_clock (self, number)->readings;

  if (own->len > 0 &&
      sl_vector_at (&self->readings, Reading, sl_vector_last (own, gsize)).snapshot ==
          self->n_snapshots)
    return;
  *sl_vector_push (own, gsize) = self->readings.len;
  *sl_vector_push (&self->readings, Reading) = (Reading){ value, number, self->n_snapshots };
}

void
sl_trace_clocks_add_snapshot (SlTraceClocks *self, guint32 sequence, SlSlice snapshot)
{
  SlProtoField fields[N_CLOCK_FIELDS];

  if (self->primary == SL_TRACE_CLOCK)
    self->primary = sl_trace_clocks_find (
        self, sequence, (guint32) sl_proto_get (snapshot, SNAPSHOT_PRIMARY).value);
  for (SlProtoField entry; sl_proto_find (&snapshot, SNAPSHOT_CLOCK, &entry);)
    {
      guint32 number;
      Clock *clock;

      sl_proto_index (entry.bytes, fields, N_CLOCK_FIELDS);
      number = sl_trace_clocks_find (self, sequence, (guint32) fields[CLOCK_ID].value);
      if (number == SL_TRACE_CLOCK)
        continue;
      clock = get_clock (self, number);
      clock->unit = MAX ((gint64) fields[CLOCK_UNIT].value, 1);
      clock->is_incremental = fields[CLOCK_IS_INCREMENTAL].value != 0;
      clock->now = fields[CLOCK_READING].value;
      add_reading (self, number, (gint64) clock->now);
    }
  self->n_snapshots++;
}

void
sl_trace_clocks_tie (SlTraceClocks *self,
                     guint32 one,
                     gint64 reading,
                     guint32 other,
                     gint64 other_reading)
{
  add_reading (self, one, reading);
  add_reading (self, other, other_reading);
  self->n_snapshots++;
}

static gboolean
to_nanoseconds (const Clock *clock, gint64 *time)
{
  return !__builtin_mul_overflow (*time, clock->unit, time) && *time > -MAX_TIME &&
         *time < MAX_TIME;
}

/* Ties each clock of the snapshot that leads nowhere yet, or to that of @known, to that one. */
static void
spread (SlTraceClocks *self, const Reading *known, SlVector *queue)
{
  const Reading *all = self->readings.data;
  const Reading *first = known;

  while (first > all && first[-1].snapshot == known->snapshot)
    first--;
  for (const Reading *other = first;
       other < all + self->readings.len && other->snapshot == known->snapshot; other++)
    {
      Clock *clock = get_clock (self, other->clock);
      Tie tie = { other->value, known->value };

      if (other == known || !to_nanoseconds (clock, &tie.from) ||
          !to_nanoseconds (get_clock (self, known->clock), &tie.to))
        continue;
      if (clock->next == NO_CLOCK)
        {
          clock->next = known->clock;
          clock->distance = get_clock (self, known->clock)->distance + 1;
          *sl_vector_push (queue, guint32) = other->clock;
        }
      if (clock->next == known->clock)
        *sl_vector_push (&clock->ties, Tie) = tie;
    }
}

/* Without a word on it, the trace's clock is the boot clock, unless no snapshot has that. */
static guint32
choose_primary (SlTraceClocks *self)
{
  guint32 boot = sl_trace_clocks_find (self, 0, SL_CLOCK_BOOT);
  guint32 monotonic = sl_trace_clocks_find (self, 0, SL_CLOCK_MONOTONIC);

  if (self->primary != SL_TRACE_CLOCK)
    return self->primary;
  if (get_clock (self, boot)->readings.len > 0 || self->readings.len == 0)
    return boot;
  return get_clock (self, monotonic)->readings.len > 0
             ? monotonic
             : sl_vector_at (&self->readings, Reading, 0).clock;
}

void
sl_trace_clocks_settle (SlTraceClocks *self)
{
  g_autofree guint8 *is_used = g_new0 (guint8, (gsize) self->n_snapshots + 1);
  g_auto (SlVector) queue = { 0 };

  self->primary = choose_primary (self);
  get_clock (self, self->primary)->next = self->primary;
  *sl_vector_push (&queue, guint32) = self->primary;
  for (gsize i = 0; i < queue.len; i++)
    {
      Clock *clock = get_clock (self, sl_vector_at (&queue, guint32, i));

      sl_sort_records (clock->ties.data, clock->ties.len, sizeof (Tie), NULL);
      for (gsize k = 0; k < clock->readings.len && clock->distance < MAX_CHAIN; k++)
        {
          const Reading *reading =
              &sl_vector_at (&self->readings, Reading, sl_vector_at (&clock->readings, gsize, k));

          if (!is_used[reading->snapshot])
            spread (self, reading, &queue);
          is_used[reading->snapshot] = TRUE;
        }
    }
}

/* The latest that is not after @time, else the first. */
static const Tie *
find_tie (const Clock *clock, gint64 time)
{
  const Tie *ties = clock->ties.data;

  for (gsize count = clock->ties.len; count > 1; count -= count / 2)
    ties += ties[count / 2].from <= time ? count / 2 : 0;
  return ties;
}

gboolean
sl_trace_clocks_convert (SlTraceClocks *self, guint32 number, gint64 *time)
{
  const Clock *clock = get_clock (self, number);

  if (!to_nanoseconds (clock, time))
    return FALSE;
  while (clock->next != number && self->readings.len > 0)
    {
      const Tie *tie = clock->next != NO_CLOCK ? find_tie (clock, *time) : NULL;

      if (tie == NULL || __builtin_add_overflow (*time, tie->to - tie->from, time))
        return FALSE;
      clock = get_clock (self, number = clock->next);
    }
  return *time > -MAX_TIME && *time < MAX_TIME;
}

gboolean
sl_trace_clocks_find_epoch (SlTraceClocks *self, gint64 *offset)
{
  guint32 number = sl_trace_clocks_find (self, 0, SL_CLOCK_REAL);
  const Clock *real = get_clock (self, number);
  gint64 time;

  if (real->readings.len == 0)
    return FALSE;
  time = *offset =
      sl_vector_at (&self->readings, Reading, sl_vector_at (&real->readings, gsize, 0)).value;
  if (!to_nanoseconds (real, offset) || !sl_trace_clocks_convert (self, number, &time))
    return FALSE;
  *offset -= time;
  return TRUE;
}
