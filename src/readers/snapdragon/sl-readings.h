#pragma once

#include "readers/tables/sl-conversion.h"

/* The counter samples of a Snapdragon Profiler CSV, in file order, at about 20 bytes each. They do
 * not change once read, so any thread may use them. */
typedef struct _SlReadings SlReadings;

typedef struct
{
  char *process;
  char *name; /* with the category before it, where the process has the name twice */
  guint64 count;
} SlMetric;

/* Which samples go where. */
typedef struct
{
  SlTimeSum offset;       /* is taken from each time */
  SlRange window;         /* keeps these times, after the offset */
  const gboolean *wanted; /* for each metric; NULL for all */
} SlReadingsFilter;

/* What a trace has of a metric already. */
typedef struct
{
  SlCounter *counter; /* may be NULL; the samples that it holds are left out */
  SlAxis axis;        /* of its times */
  gboolean has_pid;   /* the others join this process */
  gint64 pid;
} SlPresentMetric;

/* Of @options, only those for text and tables apply. */
SlReadings *sl_readings_open (GFile *file,
                              const char *name,
                              const SlReadOptions *options,
                              SlJob *job,
                              GError **error);

/* Reads all rows. Problems and errors go to @conversion. */
SlReadings *sl_readings_read (SlConversion *conversion);
SlReadings *sl_readings_ref (SlReadings *readings);
void sl_readings_unref (SlReadings *readings);

/* Whether @file is such a CSV, by its head alone. It blocks. */
gboolean sl_readings_detect (GFile *file, SlJob *job);

const char *sl_readings_get_name (const SlReadings *readings);
const SlProblems *sl_readings_get_problems (const SlReadings *readings);
guint64 sl_readings_get_count (const SlReadings *readings);

/* Of TimestampRaw, in ticks. */
SlRange sl_readings_get_range (const SlReadings *readings);
guint sl_readings_get_n_metrics (const SlReadings *readings);
const SlMetric *sl_readings_get_metric (const SlReadings *readings, guint index);

/* The samples that pass @filter. @by_metric, which may be NULL, gets each metric's part of them. */
guint64 sl_readings_count (const SlReadings *readings,
                           const SlReadingsFilter *filter,
                           guint64 *by_metric);

/* SlSample: those of one metric, sorted by time, without a source. */
GArray *sl_readings_dup_samples (const SlReadings *readings, guint metric);

/* Each process gets a pid from @first_pid on, in the order of its first sample that passes.
 * @present has an entry for each metric, or is NULL. */
gboolean sl_readings_emit (const SlReadings *readings,
                           const SlReadingsFilter *filter,
                           const SlPresentMetric *present,
                           SlEmittedId first_pid,
                           SlEmitter *emitter,
                           SlJob *job,
                           GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlReadings, sl_readings_unref)
