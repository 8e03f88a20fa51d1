#include "readers/tables/sl-column-names.h"

#define MAX_RATED_COLUMNS 256

/* A name that only says "time" is the start if there is no better one. */
#define ANY_TIME SL_N_ROLES
#define N_PATTERNS (SL_N_ROLES + 1)

static gpointer
compile_patterns (gpointer unused)
{
  static const char *const words[N_PATTERNS] = {
    [SL_ROLE_PROCESS] = "process|processname|processid|pid|device|host|rank",
    [SL_ROLE_LANE] = "lane|thread|threadname|threadid|tid|track|queue|stream|worker|core|hart",
    [SL_ROLE_NAME] = "name|event|eventname|label|task|function|kernel|region|metric|counter",
    [SL_ROLE_START] = "start|begin|tstart|from",
    [SL_ROLE_END] = "end|stop|finish|tend|to",
    [SL_ROLE_DURATION] = "duration|dur|elapsed|length",
    [SL_ROLE_VALUE] = "value",
    [ANY_TIME] = "time|ts|t",
  };
  static GRegex *patterns[N_PATTERNS];

  for (guint i = 0; i < N_PATTERNS; i++)
    {
      /* A unit may follow, as in "Start (ms)" or "start_ns". */
      g_autofree char *pattern =
          g_strdup_printf ("^(%s)(time|stamp)?([[(].*|[nuμm]?s|cycles)?$", words[i]);

      patterns[i] = g_regex_new (pattern, 0, 0, NULL);
    }
  return patterns;
}

void
sl_column_names_propose (const SlRow *header, guint columns[SL_N_ROLES])
{
  static GOnce once = G_ONCE_INIT;
  GRegex **patterns = g_once (&once, compile_patterns, NULL);
  guint found[N_PATTERNS];

  for (guint i = 0; i < N_PATTERNS; i++)
    found[i] = SL_NO_COLUMN;
  for (guint column = 0; column < header->width; column++)
    {
      g_autofree char *name = sl_column_name_fold (sl_row_get (header, column));

      for (guint i = 0; i < N_PATTERNS && g_ascii_isalpha (*name); i++)
        if (found[i] == SL_NO_COLUMN && g_regex_match (patterns[i], name, 0, NULL))
          found[i] = column;
    }
  for (SlRole role = 0; role < SL_N_ROLES; role++)
    columns[role] = found[role];
  if (columns[SL_ROLE_START] == SL_NO_COLUMN)
    columns[SL_ROLE_START] = found[ANY_TIME];
  if (columns[SL_ROLE_END] != SL_NO_COLUMN)
    columns[SL_ROLE_DURATION] = SL_NO_COLUMN;
  if (columns[SL_ROLE_END] != SL_NO_COLUMN || columns[SL_ROLE_DURATION] != SL_NO_COLUMN)
    columns[SL_ROLE_VALUE] = SL_NO_COLUMN;
}

static guint
count_usual_names (const SlRow *row)
{
  SlRow first = *row;
  guint columns[SL_N_ROLES];
  gboolean names_time = FALSE;
  guint count = 0;

  first.width = MIN (first.width, MAX_RATED_COLUMNS);
  sl_column_names_propose (&first, columns);
  for (SlRole role = 0; role < SL_N_ROLES; role++)
    if (columns[role] != SL_NO_COLUMN)
      {
        count++;
        names_time |= role >= SL_ROLE_START && role <= SL_ROLE_DURATION;
      }
  /* An event may be called "start", but its row has numbers too. */
  return names_time && count >= 2 && count > sl_row_count_numbers (&first) ? count : 0;
}

static guint
count_wanted_names (const SlRow *row, const SlReadOptions *options)
{
  guint count = 0;

  for (SlRole role = SL_ROLE_START; role < SL_N_ROLES; role++)
    {
      const char *wanted = options->columns[role];

      count += wanted != NULL && wanted[strspn (wanted, "0123456789")] != '\0' &&
               sl_row_find (row, wanted) != SL_NO_COLUMN;
    }
  return count;
}

guint
sl_column_names_rate (const SlRow *row, const SlReadOptions *options)
{
  return row->width < 2 ? 0
                        : count_wanted_names (row, options) * SL_N_ROLES + count_usual_names (row);
}
