#pragma once

#include "readers/sl-provenance.h"
#include "readers/snapdragon/sl-readings.h"

struct _SlReadings
{
  char *name;
  SlProvenance *provenance; /* may be NULL */
  SlProblems *problems;
  SlRange range;
  GArray *metrics;
  SlEmittedId first_pid;
  SlVector times;      /* gint64 */
  SlVector metric_ids; /* guint32 */
  SlVector values;     /* JSON text, each ended by a NUL. An event's offset is its value's */
};

SlReadings *sl_readings_new (const char *name);
void sl_readings_add (SlReadings *readings, gint64 time, guint32 metric, const char *value);
