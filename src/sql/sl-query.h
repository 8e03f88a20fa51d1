#pragma once

#include "base/sl-mistake.h"
#include "model/sl-scope.h"
#include "sql/sl-query-result.h"

/* SQL over a trace that kept its text, with the tables of docs/queries.md. */

/* Runs one SELECT over what lies in @scope. It blocks. NULL with a mistake, past the memory limit,
 * or if the job was cancelled. */
SlQueryResult *sl_query_run (SlTrace *trace,
                             SlScope scope,
                             const char *sql,
                             SlJob *job,
                             GError **error);

/* @result's trace with one more lane, which has a bar for each row that has a time within the
 * trace. Rows with a value and no length make a counter. The first comment of @sql names the lane.
 * It blocks. */
SlTrace *sl_query_add_lane (const SlQueryResult *result,
                            const char *sql,
                            SlJob *job,
                            GError **error);

typedef struct
{
  const char *title; /* marked with N_() */
  const char *sql;
  gboolean (*suits) (SlTrace *trace); /* NULL if it suits any */
} SlQueryExample;

/* Up to one without a title. */
extern const SlQueryExample sl_query_examples[];
