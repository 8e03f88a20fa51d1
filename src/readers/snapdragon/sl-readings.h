#pragma once

#include "readers/sl-conversion.h"

/* The counter samples of a Snapdragon Profiler CSV, in file order, at about 20 bytes each. They do
 * not change once read, so any thread may use them. */
typedef struct _SlReadings SlReadings;

typedef struct
{
  char *process;
  char *name; /* with the category before it, where the process has the name twice */
  guint64 count;
  gboolean has_pid; /* of a process that the trace has already */
  gint64 pid;
} SlMetric;

/* What tells it from the other metrics of any such file. */
char *sl_metric_dup_key (const SlMetric *metric);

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

/* The samples that pass @filter and are not @present, which has an entry for each metric, with the
 * offset taken from their times. New processes get pids from @first_pid on. NULL if cancelled. */
SlReadings *sl_readings_select (const SlReadings *readings,
                                const SlReadingsFilter *filter,
                                const SlPresentMetric *present,
                                SlEmittedId first_pid,
                                SlJob *job,
                                GError **error);

/* Makes events of all samples, whose times are multiplied by ten to the @shift. */
gboolean sl_readings_emit (const SlReadings *readings,
                           int shift,
                           SlEmitter *emitter,
                           GError **error);

/* For a part whose layout is the readings that made its events. */
void sl_readings_visit_arguments (SlLookup *lookup);

/* A document whose own bytes are @readings. */
SlDocument *sl_readings_make_document (SlReadings *readings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlReadings, sl_readings_unref)
