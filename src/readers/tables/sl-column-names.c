#include "readers/tables/sl-column-names.h"

#define MAX_RATED_COLUMNS 256

typedef struct
{
  SlRole role;
  const char *words;
} Meaning;

/* A role goes to the first column that has the earliest of its meanings. */
static const Meaning meanings[] = {
  { SL_ROLE_PROCESS, "process|processname|processid|pid|device|host|rank" },
  { SL_ROLE_LANE, "lane|thread|threadname|threadid|tid|track|queue|stream|worker|core|hart" },
  { SL_ROLE_NAME, "name|event|eventname|label|task|function|kernel|region|metric|counter" },
  { SL_ROLE_NAME, "(task|job|step|activity|display)name|title|activity|aufgabe|vorgang|"
                  "vorgangsname|任务|名称|任务名称" },
  { SL_ROLE_NAME, "job|step|summary|subject|description|item|milestone|beschreibung" },
  { SL_ROLE_COLOR, "colou?r|category|farbe|kategorie|类别" },
  { SL_ROLE_COLOR, "status|state|conclusion|result|状态" },
  { SL_ROLE_COLOR, "phase|team|owner|assignee|resource|group|type|project" },
  { SL_ROLE_START, "start|begin|tstart|from" },
  { SL_ROLE_START,
    "(start|begin)(ed|s)?(date|datetime|at|on|datum|zeit)?|beginn|anfang|von|开始(时间|日期)?" },
  { SL_ROLE_START, "time|ts|t" },
  { SL_ROLE_START, "date|datetime|datum|zeit|日期|时间" },
  { SL_ROLE_END, "end|stop|finish|tend|to" },
  { SL_ROLE_DURATION, "duration|dur|elapsed|length" },
  { SL_ROLE_END, "(end|finish|stop|complet)(p?ed|s|ion)?(date|datetime|at|on|datum|zeit)?|ende|bis|"
                 "结束(时间|日期)?" },
  { SL_ROLE_DURATION, "runtime|walltime|dauer|工期|时长|seconds|minutes|hours|days|weeks|sekunden|"
                      "minuten|stunden|tage|wochen" },
  { SL_ROLE_END, "due|duedate|deadline|fällig" },
  { SL_ROLE_VALUE, "value" },
};

static gpointer
compile_patterns (gpointer unused)
{
  static GRegex *patterns[G_N_ELEMENTS (meanings)];

  for (gsize i = 0; i < G_N_ELEMENTS (meanings); i++)
    {
      g_autofree char *pattern = g_strdup_printf (
          "^(%s)(time|stamp|timestamp)?(utc)?([[(].*|(in)?(months|years)|[nuμm]?s|cycles)?$",
          meanings[i].words);

      patterns[i] = g_regex_new (pattern, 0, 0, NULL);
    }
  return patterns;
}

static gboolean
has_meaning (const char *folded, gsize meaning)
{
  static GOnce once = G_ONCE_INIT;
  GRegex **patterns = g_once (&once, compile_patterns, NULL);

  return (g_ascii_isalpha (*folded) || (guint8) *folded >= 0x80) &&
         g_regex_match (patterns[meaning], folded, 0, NULL);
}

static gboolean
is_mark (char byte)
{
  return byte != '\0' && strchr (" _-/.,:()[]", byte) != NULL;
}

/* The unit that ends @name. That loses it, unless it is all. */
static SlUnit
take_unit (SlSlice *name)
{
  const char *end = name->data + name->length;
  const char *word;
  SlUnit unit;

  while (end > name->data && is_mark (end[-1]))
    end--;
  for (word = end; word > name->data && !is_mark (word[-1]);)
    if (word--, word > name->data && g_ascii_isupper (*word) && g_ascii_islower (word[-1]))
      break;
  unit = sl_unit_for_word (word, (gsize) (end - word));
  if (word == name->data)
    return end - word > 3 ? unit : SL_UNIT_AUTO;

  /* "h:m:s" is a form and no unit. */
  if (unit == SL_UNIT_AUTO || word[-1] == ':')
    return SL_UNIT_AUTO;
  while (word > name->data && is_mark (word[-1]))
    word--;
  if (word - name->data > 3 && is_mark (word[-3]) && g_ascii_strncasecmp (word - 2, "in", 2) == 0)
    word -= 3;
  name->length = (gsize) (word - name->data);
  return unit;
}

SlUnit
sl_column_name_get_unit (SlSlice name)
{
  g_autofree char *folded = sl_column_name_fold (name);

  return strstr (folded, "mm:ss") != NULL && strstr (folded, "h:mm") == NULL ? SL_UNIT_MIN
                                                                             : take_unit (&name);
}

gboolean
sl_column_name_counts_months (SlSlice name)
{
  g_autofree char *folded = sl_column_name_fold (name);

  return g_regex_match_simple (
      "(months?|quarters?|years?|monaten?|jahren?|[[(](mo|y|yrs?|月|年))[])]?$", folded, 0, 0);
}

static char *
fold_without_unit (SlSlice name)
{
  take_unit (&name);
  return sl_column_name_fold (name);
}

gboolean
sl_column_name_suits (SlSlice name, SlRole role)
{
  g_autofree char *folded = fold_without_unit (name);

  for (gsize i = 0; i < G_N_ELEMENTS (meanings); i++)
    if (meanings[i].role == role && has_meaning (folded, i))
      return TRUE;
  return FALSE;
}

gboolean
sl_column_name_is_day (SlSlice name)
{
  g_autofree char *folded = sl_column_name_fold (name);

  return g_strv_contains ((const char *const[]){ "date", "day", "datum", "tag", "日期", NULL },
                          folded);
}

void
sl_column_names_propose (const SlRow *header, guint columns[SL_N_ROLES])
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  for (guint column = 0; column < header->width; column++)
    g_ptr_array_add (names, fold_without_unit (sl_row_get (header, column)));
  for (SlRole role = 0; role < SL_N_ROLES; role++)
    columns[role] = SL_NO_COLUMN;
  for (gsize i = 0; i < G_N_ELEMENTS (meanings); i++)
    {
      SlRole role = meanings[i].role;
      gboolean has_end =
          columns[SL_ROLE_END] != SL_NO_COLUMN || columns[SL_ROLE_DURATION] != SL_NO_COLUMN;

      for (guint column = 0; column < names->len && columns[role] == SL_NO_COLUMN &&
                             !(has_end && role > SL_ROLE_START);
           column++)
        if (has_meaning (names->pdata[column], i))
          columns[role] = column;
    }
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
    if (columns[role] != SL_NO_COLUMN && role != SL_ROLE_COLOR)
      {
        count++;
        names_time |= role >= SL_ROLE_START && role <= SL_ROLE_DURATION;
      }
  /* An event may be called "start", but its row has numbers too. */
  return names_time && count >= 2 && count > sl_row_count_times (&first) ? count : 0;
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
