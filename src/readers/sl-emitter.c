#include "readers/sl-emitter.h"

#include "base/sl-decimal.h"

/* A batch ends after so many events, or so much of their text. */
#define BATCH_EVENTS 4096
#define BATCH_TEXT ((guint64) 1 << 20)
#define N_KNOWN 256

/* Most events go to a lane that a recent one went to. */
typedef struct
{
  SlEmittedId pid;
  SlEmittedId tid;
  guint32 number; /* of the lane; or of its name, on the way to its tid */
  gboolean is_set;
} Known;

struct _SlEmitter
{
  SlReading reading;
  SlBatch batch;
  guint64 count;
  guint64 batch_offset;
  GError *error;

  SlInternCache strings;
  SlInternCache traits;
  SlInternCache series;
  SlInternCache pids; /* these two are the emitter's own */
  SlInternCache tids;
  guint32 n_pids;
  guint32 n_tids;
  Known lanes[N_KNOWN];
  Known names[N_KNOWN];
  GString *text;
};

SlEmitter *
sl_emitter_new (const SlReading *reading)
{
  SlEmitter *self = g_new0 (SlEmitter, 1);
  const SlTables *tables = sl_builder_get_tables (reading->builder);

  self->reading = *reading;
  sl_batch_reset (&self->batch);
  sl_intern_cache_init (&self->strings, tables->strings, 14);
  sl_intern_cache_init (&self->traits, tables->traits, 8);
  sl_intern_cache_init (&self->series, tables->series, 10);
  sl_intern_cache_init (&self->pids, sl_interner_new (), 8);
  sl_intern_cache_init (&self->tids, sl_interner_new (), 12);
  self->text = g_string_new (NULL);
  return self;
}

void
sl_emitter_free (SlEmitter *self)
{
  sl_batch_clear (&self->batch);
  g_clear_error (&self->error);
  sl_interner_free (self->pids.interner);
  sl_interner_free (self->tids.interner);
  sl_intern_cache_clear (&self->strings);
  sl_intern_cache_clear (&self->traits);
  sl_intern_cache_clear (&self->series);
  sl_intern_cache_clear (&self->pids);
  sl_intern_cache_clear (&self->tids);
  g_string_free (self->text, TRUE);
  g_free (self);
}

SlPart *
sl_emitter_get_part (SlEmitter *self)
{
  return self->reading.part;
}

static void
flush (SlEmitter *self)
{
  if (self->error == NULL && sl_job_check (self->reading.job, &self->error))
    sl_builder_add_batch (self->reading.builder, &self->batch, &self->error);
  sl_batch_reset (&self->batch);
  self->batch_offset = self->reading.part->length;
}

static inline guint32
intern (SlEmitter *self, SlSlice text)
{
  return text.length > 0 ? sl_intern (&self->strings, text.data, text.length) : 0;
}

static SlId
make_id (SlEmitter *self, SlEmittedId id)
{
  if (id >= 0 && id < SL_ID_TEXT)
    return (SlId) id;
  sl_decimal_write (g_string_truncate (self->text, 0), id, 0);
  return sl_id_from_text (&self->strings, self->text->str, self->text->len);
}

static inline guint32
find_lane (SlEmitter *self, SlEmittedId pid, SlEmittedId tid)
{
  Known *known = &self->lanes[(guint) (tid + 31 * pid) % N_KNOWN];

  if (G_UNLIKELY (!known->is_set || known->pid != pid || known->tid != tid))
    {
      SlInterner *lanes = sl_builder_get_tables (self->reading.builder)->lanes;
      SlLaneKey key = { .pid = make_id (self, pid), .group = self->reading.part->placement.group };

      key.tid = make_id (self, tid);
      *known = (Known){ pid, tid, sl_interner_add (lanes, &key, sizeof key)->id, TRUE };
    }
  return known->number;
}

static void
add_meta (SlEmitter *self, SlMetaKind kind, SlEmittedId pid, SlEmittedId tid, gint64 value)
{
  *sl_vector_push (&self->batch.metas, SlMeta) =
      (SlMeta){ .value = value, .kind = kind, .lane = find_lane (self, pid, tid) };
  self->batch.n_events++;
}

void
sl_emitter_name_process (SlEmitter *self, SlEmittedId pid, SlSlice name)
{
  add_meta (self, SL_META_PROCESS_NAME, pid, pid, intern (self, name));
}

void
sl_emitter_name_thread (SlEmitter *self, SlEmittedId pid, SlEmittedId tid, SlSlice name)
{
  add_meta (self, SL_META_THREAD_NAME, pid, tid, intern (self, name));
}

void
sl_emitter_sort_process (SlEmitter *self, SlEmittedId pid, int index)
{
  add_meta (self, SL_META_PROCESS_SORT_INDEX, pid, pid, index);
}

SlEmittedId
sl_emitter_get_pid (SlEmitter *self, SlSlice process)
{
  guint32 pid = sl_intern (&self->pids, process.data, process.length);

  if (pid == self->n_pids && process.length > 0)
    sl_emitter_name_process (self, pid, process);
  self->n_pids += pid == self->n_pids;
  return pid;
}

SlEmittedId
sl_emitter_get_tid (SlEmitter *self, SlEmittedId pid, SlSlice lane)
{
  guint32 name = intern (self, lane);
  Known *known = &self->names[(guint) (name + 31 * pid) % N_KNOWN];

  if (G_UNLIKELY (!known->is_set || known->pid != pid || known->number != name))
    {
      const SlEmittedId key[] = { pid, name };

      *known = (Known){ pid, sl_intern (&self->tids, key, sizeof key), name, TRUE };
      if (known->tid == self->n_tids && name != 0)
        add_meta (self, SL_META_THREAD_NAME, pid, known->tid, name);
      self->n_tids += known->tid == self->n_tids;
    }
  return known->tid;
}

void
sl_emitter_name_lane (SlEmitter *self, SlEmittedId tid, const char *prefix)
{
  if (sl_intern (&self->tids, &tid, sizeof tid) < self->n_tids)
    return;
  self->n_tids++;
  sl_decimal_write (g_string_assign (self->text, prefix), tid, 0);
  add_meta (self, SL_META_THREAD_NAME, 0, tid,
            intern (self, (SlSlice){ self->text->str, self->text->len }));
}

static inline void
count_event (SlEmitter *self, guint64 offset, gint64 start, gint64 end)
{
  self->reading.part->length = offset + 1;
  sl_range_include (&self->batch.extent, start, end);
  self->count++;
  if (++self->batch.n_events >= BATCH_EVENTS || offset - self->batch_offset >= BATCH_TEXT)
    flush (self);
}

static guint32
find_traits (SlEmitter *self, SlSlice category)
{
  SlTraits traits = { .category = intern (self, category) };

  return sl_intern (&self->traits, &traits, sizeof traits);
}

void
sl_emitter_add_interval (SlEmitter *self, const SlEmittedInterval *interval)
{
  guint32 name = intern (self, interval->name);
  guint32 lane = find_lane (self, interval->pid, interval->tid);
  guint32 traits = interval->category.length > 0 ? find_traits (self, interval->category) : 0;
  guint64 source = self->reading.part->source + interval->offset;

  if (G_UNLIKELY (interval->flags & SL_SPAN_UNFINISHED))
    *sl_vector_push (&self->batch.marks, SlLaneMark) =
        (SlLaneMark){ { interval->start, source, traits, name, .kind = SL_MARK_BEGIN }, lane };
  else
    *sl_vector_push (&self->batch.spans, SlRawSpan) =
        (SlRawSpan){ interval->start, interval->end, source, traits, name, interval->flags, lane };
  if (interval->correlation != 0)
    *sl_vector_push (&self->batch.correlations, SlCorrelation) =
        (SlCorrelation){ source, 0, interval->correlation };
  count_event (self, interval->offset, interval->start, interval->end);
}

void
sl_emitter_add_sample (SlEmitter *self, const SlEmittedSample *sample)
{
  const SlPart *part = self->reading.part;
  SlSeriesKey key = { .pid = make_id (self, sample->pid),
                      .group = part->placement.group,
                      .has_id = sample->id.length > 0 };

  if (key.has_id)
    key.id = sl_id_from_text (&self->strings, sample->id.data, sample->id.length);
  key.name = intern (self, sample->name);
  key.series = intern (self, sl_slice_of (SL_EMITTED_SERIES));
  find_lane (self, sample->pid, sample->pid); /* its ids are taken too */
  *sl_vector_push (&self->batch.samples, SlSeriesSample) =
      (SlSeriesSample){ { sample->time, sample->value, part->source + sample->offset },
                        sl_intern (&self->series, &key, sizeof key) };
  count_event (self, sample->offset, sample->time, sample->time);
}

void
sl_emitter_count_undrawn (SlEmitter *self, SlSlice name, guint64 count)
{
  if (count > 0)
    *sl_vector_push (&self->reading.part->undrawn, SlUndrawn) =
        (SlUndrawn){ intern (self, name), count };
  self->batch.n_events += count;
}

guint64
sl_emitter_get_count (SlEmitter *self)
{
  return self->count;
}

gboolean
sl_emitter_check (SlEmitter *self, GError **error)
{
  if (self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));
  return self->error == NULL;
}

gboolean
sl_emitter_finish (SlEmitter *self, SlUnit unit, const SlProblems *problems, GError **error)
{
  self->reading.part->stored.unit = unit;
  self->reading.part->scale = sl_unit_get_scale (unit);
  if (problems != NULL)
    sl_problems_add_all (self->batch.problems, problems, 0, 0);
  flush (self);
  return sl_emitter_check (self, error);
}
