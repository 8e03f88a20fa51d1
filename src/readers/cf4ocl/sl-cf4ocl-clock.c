#include "readers/cf4ocl/sl-cf4ocl-clock.h"

#include <glib/gi18n.h>

#include "base/sl-interner.h"
#include "base/sl-vector.h"

#define PERIOD ((gint64) 1 << 32)

/* A held row's own, and as much as the trace will need for it. */
#define BYTES_PER_ROW (sizeof (Held) + SL_EMITTED_EVENT_MEMORY)

typedef struct
{
  guint64 line;
  guint64 offset;
  guint32 start;
  guint32 end;
  guint32 queue;
  guint32 name;
} Held;

struct _SlCf4oclClock
{
  SlConversion *conversion;
  gboolean may_wrap;
  SlVector held;
  SlInterner *names;

  guint32 n_queues;
  gboolean start_falls;
  gboolean is_grouped; /* each queue's rows stand together, and starts fall only between them */
};

SlCf4oclClock *
sl_cf4ocl_clock_new (SlConversion *conversion)
{
  SlCf4oclClock *self = g_new (SlCf4oclClock, 1);

  *self = (SlCf4oclClock){ conversion, conversion->unit == SL_UNIT_NS, .names = sl_interner_new (),
                           .is_grouped = TRUE };
  return self;
}

static gboolean
fits (gint64 time)
{
  return time >= 0 && time < PERIOD;
}

/* Whether @later can follow @earlier on a clock that wraps. */
static gboolean
can_follow (gint64 earlier, gint64 later)
{
  return fits (earlier) && fits (later) && (later >= earlier || earlier - later > PERIOD / 2);
}

static gboolean
skip_backwards (SlCf4oclClock *self, guint64 line, SlSlice excerpt)
{
  return sl_conversion_warn (self->conversion, line, excerpt,
                             _ ("skipped an interval that ends before it starts"));
}

gboolean
sl_cf4ocl_clock_check_order (SlCf4oclClock *self,
                             const SlRow *row,
                             const SlEmittedInterval *interval)
{
  return interval->start <= interval->end ||
         (self->may_wrap && can_follow (interval->start, interval->end)) ||
         skip_backwards (self, row->line, row->raw);
}

static void
emit (SlCf4oclClock *self, const SlEmittedInterval *interval, guint64 line)
{
  if ((SlTimeSum) interval->end - interval->start > G_MAXINT64)
    sl_conversion_warn (self->conversion, line, interval->name,
                        _ ("skipped an interval whose duration is negative or too large"));
  else if (interval->start <= interval->end)
    sl_emitter_add_interval (self->conversion->emitter, interval);
  else
    skip_backwards (self, line, interval->name);
}

static void
release (SlCf4oclClock *self, gboolean unwraps)
{
  const Held *rows = self->held.data;
  gsize count = rows != NULL ? self->held.len : 0;
  gint64 base = 0;

  for (gsize i = 0; i < count && sl_conversion_is_running (self->conversion); i++)
    {
      const char *name = sl_interner_get_string (self->names, rows[i].name);
      gboolean start_wraps = unwraps && i > 0 && rows[i].start < rows[i - 1].start;
      gboolean end_wraps = unwraps && rows[i].end < rows[i].start;
      SlEmittedInterval interval = { rows[i].offset, .tid = rows[i].queue,
                                     .name = sl_slice_of (name) };

      base += start_wraps * PERIOD;
      interval.start = base + rows[i].start;
      interval.end = base + rows[i].end + end_wraps * PERIOD;
      if (start_wraps || end_wraps)
        sl_conversion_note (self->conversion, rows[i].line, interval.name,
                            _ ("the times wrap at 2³² ns, as cf4ocl writes them on Windows; "
                               "unwrapped them, but a pause of over 4.29 s cannot be told"));
      emit (self, &interval, rows[i].line);
    }
  sl_vector_clear (&self->held);
  self->may_wrap = FALSE;
}

static void
hold (SlCf4oclClock *self, const Held *last, const SlEmittedInterval *interval, guint64 line)
{
  Held row = { line,
               interval->offset,
               (guint32) interval->start,
               (guint32) interval->end,
               (guint32) interval->tid,
               sl_interner_add (self->names, interval->name.data, interval->name.length)->id };
  gboolean falls = last != NULL && row.start < last->start;

  if (row.queue >= self->n_queues)
    self->n_queues = row.queue + 1;
  else if (falls || (last != NULL && row.queue != last->queue))
    self->is_grouped = FALSE;
  self->start_falls |= falls;
  *sl_vector_push (&self->held, Held) = row;
  sl_conversion_hold (self->conversion,
                      self->held.len * BYTES_PER_ROW + sl_interner_get_memory (self->names));
}

void
sl_cf4ocl_clock_add (SlCf4oclClock *self, const SlEmittedInterval *interval, guint64 line)
{
  const Held *last =
      self->held.len > 0 ? &sl_vector_at (&self->held, Held, self->held.len - 1) : NULL;

  if (self->may_wrap &&
      !(fits (interval->end) && can_follow (last != NULL ? last->start : 0, interval->start)))
    release (self, FALSE);
  if (self->may_wrap)
    hold (self, last, interval, line);
  else
    emit (self, interval, line);
}

void
sl_cf4ocl_clock_finish (SlCf4oclClock *self)
{
  release (self, !(self->start_falls && self->is_grouped));
  sl_interner_free (self->names);
  g_free (self);
}
