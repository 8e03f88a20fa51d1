#pragma once

#include "base/sl-json.h"
#include "base/sl-vector.h"

/* One line of a ninja log: one output of a job. */
typedef struct
{
  gint64 start; /* these two are milliseconds since its build began */
  gint64 end;
  gint64 mtime;
  const char *output;
  const char *hash; /* of the command */
  guint64 offset;
} SlNinjaLine;

typedef struct
{
  guint n_earlier;
  gboolean has_epoch;
  gint64 epoch; /* when it began, in nanoseconds since 1970 */
} SlNinjaBuild;

static inline gboolean
sl_ninja_lines_share_job (const SlNinjaLine *one, const SlNinjaLine *other)
{
  return one->start == other->start && one->end == other->end &&
         g_str_equal (one->hash, other->hash);
}

/* Leaves only the last build's among @lines, which are in file order. */
SlNinjaBuild sl_ninja_keep_last_build (SlVector *lines, guint version);
