#include "model/sl-written-time.h"

#include "base/sl-decimal.h"
#include "model/sl-calendar.h"

#define MAX_LENGTH 80
#define MAX_DIGITS 9
#define N_MONTHS 12
#define FIRST_SHORT_YEAR 69 /* as in POSIX, two digits mean 1969 to 2068 */

typedef struct
{
  const char *p;
  const char *end;
  SlWritingStyle style;
} Reader;

typedef struct
{
  guint value;
  guint n_digits; /* 0 if there is no number */
} Number;

static inline char
peek (const Reader *self)
{
  return self->p < self->end ? *self->p : '\0';
}

static inline gboolean
skip (Reader *self, char byte)
{
  gboolean is_there = self->p < self->end && *self->p == byte;

  self->p += is_there;
  return is_there;
}

/* @word is in lower case. */
static gboolean
skip_word (Reader *self, const char *word)
{
  gsize length = strlen (word);

  if ((gsize) (self->end - self->p) < length || g_ascii_strncasecmp (self->p, word, length) != 0)
    return FALSE;
  self->p += length;
  return TRUE;
}

static inline void
skip_spaces (Reader *self)
{
  while (skip (self, ' ') || ((guint8) peek (self) >= 0x80 &&
                              (skip_word (self, "\u00a0") || skip_word (self, "\u202f"))))
    continue;
}

static void
skip_letters (Reader *self)
{
  while (g_ascii_isalpha (peek (self)))
    self->p++;
}

static inline Number
read_number (Reader *self, guint max_digits)
{
  Number number = { 0 };

  for (; number.n_digits < max_digits && (guint8) (peek (self) - '0') <= 9; number.n_digits++)
    number.value = number.value * 10 + (guint) (*self->p++ - '0');
  return number;
}

/* English or German. 0 if there is none. */
static guint
read_month_name (Reader *self)
{
  static const char *const names[][N_MONTHS] = {
    { "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec" },
    { [2] = "mär", [4] = "mai", [9] = "okt", [11] = "dez" },
    { [2] = "mrz" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    for (guint month = 0; month < N_MONTHS; month++)
      if (names[i][month] != NULL && skip_word (self, names[i][month]))
        {
          skip_letters (self);
          skip (self, '.');
          return month + 1;
        }
  return 0;
}

static void
skip_weekday (Reader *self)
{
  static const char *const starts[] = { "mo", "tu", "we", "th", "fr", "sa",
                                        "su", "di", "mi", "do", "so" };

  for (gsize i = 0; i < G_N_ELEMENTS (starts); i++)
    if (skip_word (self, starts[i]))
      {
        skip_letters (self);
        skip (self, '.');
        skip (self, ',');
        skip_spaces (self);
        return;
      }
}

static void
skip_gap (Reader *self)
{
  if (skip_word (self, "st") || skip_word (self, "nd") || skip_word (self, "rd") ||
      skip_word (self, "th") || !skip (self, '-'))
    {
      skip (self, '.');
      skip (self, ',');
      skip_spaces (self);
    }
}

static gboolean
make_date (Number year, guint month, guint day, gint64 *days)
{
  if (year.n_digits == 2)
    year.value += year.value < FIRST_SHORT_YEAR ? 2000 : 1900;
  return (year.n_digits == 2 || year.n_digits == 4) &&
         sl_calendar_count_days (year.value, month, day, days);
}

static gboolean
read_date_in_doubt (Reader *self, guint first, guint second, gint64 *days, SlWrittenTime *time)
{
  Number year = read_number (self, MAX_DIGITS);
  SlDateOrder order = self->style.order;
  gint64 other;

  if ((first > N_MONTHS) != (second > N_MONTHS) &&
      make_date (year, MIN (first, second), MAX (first, second), &other))
    time->shown_order = first > N_MONTHS ? SL_DATE_ORDER_DMY : SL_DATE_ORDER_MDY;
  order = order != SL_DATE_ORDER_UNKNOWN ? order : time->shown_order;
  time->needs_order = order == SL_DATE_ORDER_UNKNOWN && first != second;
  return order == SL_DATE_ORDER_MDY ? make_date (year, first, second, days)
                                    : make_date (year, second, first, days);
}

static gboolean
read_year_first (Reader *self, Number year, gint64 *days)
{
  char mark = peek (self);
  gboolean is_chinese = (guint8) mark >= 0x80 && skip_word (self, "年");
  Number month;
  Number day;

  if (!is_chinese && !skip (self, '-') && !skip (self, '/') && !skip (self, '.'))
    return FALSE;
  month = read_number (self, 2);
  if (!(is_chinese ? skip_word (self, "月") : skip (self, mark)))
    return FALSE;
  day = read_number (self, 2);
  return (!is_chinese || skip_word (self, "日")) && make_date (year, month.value, day.value, days);
}

static Number
peek_number (Reader copy)
{
  return read_number (&copy, MAX_DIGITS);
}

static gboolean
read_date (Reader *self, gint64 *days, SlWrittenTime *time)
{
  Number first;
  Number second;
  guint month;
  char mark;

  if (g_ascii_isalpha (peek (self)))
    skip_weekday (self);
  if (g_ascii_isalpha (peek (self)))
    {
      month = read_month_name (self);
      skip_gap (self);
      first = read_number (self, 2);
      skip_gap (self);
      return make_date (read_number (self, MAX_DIGITS), month, first.value, days);
    }
  first = read_number (self, MAX_DIGITS);
  if (first.n_digits == 4)
    return read_year_first (self, first, days);
  if (first.n_digits == 8 && peek (self) == 'T')
    return make_date ((Number){ first.value / 10000, 4 }, first.value / 100 % 100,
                      first.value % 100, days);
  if (first.n_digits == 0 || first.n_digits > 2 || (mark = peek (self)) == ':')
    return FALSE;
  if (!skip (self, '/'))
    skip_gap (self);
  if ((second = read_number (self, 2)).n_digits == 0)
    {
      month = read_month_name (self);
      if (!skip (self, '/'))
        skip_gap (self);
      return make_date (read_number (self, MAX_DIGITS), month, first.value, days);
    }
  if ((mark != '.' && mark != '/' && mark != '-') || !skip (self, mark))
    return FALSE;
  /* In 26-03-02, the year may as well come first. */
  if (mark == '-' && peek_number (*self).n_digits == 2)
    return FALSE;
  if (mark != '.')
    return read_date_in_doubt (self, first.value, second.value, days, time);
  skip_spaces (self);
  return make_date (read_number (self, MAX_DIGITS), second.value, first.value, days);
}

/* Nanoseconds, rounded. -1 if there is none. */
static gint64
read_fraction (Reader *self)
{
  Number digits;

  if (self->end - self->p < 2 || (*self->p != '.' && *self->p != ',') ||
      !g_ascii_isdigit (self->p[1]))
    return -1;
  self->p++;
  for (digits = read_number (self, MAX_DIGITS); digits.n_digits < MAX_DIGITS; digits.n_digits++)
    digits.value *= 10;
  digits.value += peek (self) >= '5' && peek (self) <= '9';
  while (g_ascii_isdigit (peek (self)))
    self->p++;
  return digits.value;
}

/* FALSE if @hours does not go with its AM or PM. */
static gboolean
read_half_of_day (Reader *self, guint *hours, gboolean *is_there)
{
  Reader ahead = *self;
  gboolean is_pm;

  skip_spaces (&ahead);
  is_pm = skip_word (&ahead, "pm") || skip_word (&ahead, "p.m.");
  if (!(*is_there = is_pm || skip_word (&ahead, "am") || skip_word (&ahead, "a.m.")))
    {
      *self = skip_word (&ahead, "uhr") ? ahead : *self;
      return TRUE;
    }
  *self = ahead;
  if (*hours == 0 || *hours > 12)
    return FALSE;
  *hours = *hours % 12 + (is_pm ? 12 : 0);
  return TRUE;
}

/* After a date it is a time of day for certain, and its colons may be left out. */
static gboolean
read_clock (Reader *self, gboolean follows_date, SlTimeSum *nanoseconds)
{
  Number parts[3] = { read_number (self, follows_date ? 2 : MAX_DIGITS) };
  guint n_parts = 1;
  gboolean has_half = FALSE;
  gint64 fraction;

  for (; n_parts < G_N_ELEMENTS (parts) &&
         (skip (self, ':') || (follows_date && g_ascii_isdigit (peek (self))));
       n_parts++)
    if ((parts[n_parts] = read_number (self, 2)).n_digits != 2 ||
        parts[n_parts].value > (follows_date && n_parts == 2 ? 60U : 59U))
      return FALSE;
  fraction = n_parts > 1 ? read_fraction (self) : -1;
  if (parts[0].n_digits == 0 ||
      (self->p < self->end && !read_half_of_day (self, &parts[0].value, &has_half)) ||
      (n_parts == 1 && !has_half))
    return FALSE;
  *nanoseconds = ((SlTimeSum) parts[0].value * 60 + parts[1].value) * 60 + parts[2].value;
  if (n_parts == 2 && !follows_date && !has_half && (fraction >= 0 || self->style.counts_minutes))
    *nanoseconds = (SlTimeSum) parts[0].value * 60 + parts[1].value;
  else if (n_parts == 2 && fraction >= 0)
    return FALSE;
  *nanoseconds = *nanoseconds * SL_SECOND + MAX (fraction, 0);
  return !follows_date || *nanoseconds <= SL_DAY + (parts[2].value == 60 ? SL_SECOND : 0);
}

static gboolean
read_zone (Reader *self, SlTimeSum *nanoseconds)
{
  gboolean is_named;
  Number hours;
  Number minutes;
  char sign;

  skip_spaces (self);
  is_named =
      skip (self, 'Z') || skip (self, 'z') || skip_word (self, "utc") || skip_word (self, "gmt");
  if (sign = peek (self), !skip (self, '+') && !skip (self, '-'))
    return is_named;
  hours = read_number (self, 2);
  skip (self, ':');
  minutes = read_number (self, 2);
  *nanoseconds +=
      (SlTimeSum) (sign == '+' ? -1 : 1) * (hours.value * 60 + minutes.value) * 60 * SL_SECOND;

  /* Go adds the zone's name. */
  skip_spaces (self);
  skip_letters (self);
  return hours.n_digits > 0 && hours.value <= 23 && minutes.n_digits != 1 && minutes.value <= 59;
}

static gboolean
read_moment (Reader *self, SlWrittenTime *time, SlTimeSum *nanoseconds)
{
  gint64 days;

  *nanoseconds = 0;
  if (!read_date (self, &days, time))
    return FALSE;
  if ((time->has_clock = self->p < self->end))
    {
      const char *date_end = self->p;

      if (!skip (self, 'T') && !skip (self, 't') && !skip (self, '_'))
        {
          skip (self, ',');
          skip_spaces (self);
        }
      if (self->p == date_end || !read_clock (self, TRUE, nanoseconds) ||
          ((time->has_zone = self->p < self->end) && !read_zone (self, nanoseconds)))
        return FALSE;
    }
  *nanoseconds += (SlTimeSum) days * SL_DAY;
  return TRUE;
}

/* Returns the length of its plain form, or 0. */
static gsize
read_amount (Reader *self, char *plain)
{
  char mark = self->style.decimal_mark;
  gsize length = 0;

  for (;
       g_ascii_isdigit (peek (self)) || (length > 0 && (peek (self) == '.' || peek (self) == ','));
       self->p++)
    {
      Reader ahead = { self->p + 1, .end = self->end };
      gboolean may_group = !g_ascii_isdigit (*self->p) && read_number (&ahead, 4).n_digits == 3 &&
                           !(length == 1 && *plain == '0');

      if (may_group && mark == '\0' && *self->p == ',')
        return 0;
      if (!may_group || mark == '\0' || *self->p == mark)
        plain[length++] = *self->p == ',' ? '.' : *self->p;
    }
  return length;
}

/* In ISO 8601's form, "M" before the "T" would be months, which have no one length. */
static gint64
read_unit_size (Reader *self, gboolean is_before_iso_time)
{
  const char *word;
  SlUnit unit;

  skip_spaces (self);
  if (skip_word (self, "w"))
    {
      skip_letters (self);
      return 7 * SL_DAY;
    }
  word = self->p;
  while ((g_ascii_isalpha (peek (self)) && !(is_before_iso_time && self->p > word)) ||
         (guint8) peek (self) >= 0x80)
    self->p++;
  unit = sl_unit_for_word (word, (gsize) (self->p - word));
  skip (self, '.');
  return unit == SL_UNIT_AUTO || unit == SL_UNIT_CYCLES || (is_before_iso_time && unit != SL_UNIT_D)
             ? 0
             : sl_unit_get_size (unit);
}

/* "2d 3h", "1.5 hours", "PT1H30M", pandas's "1 days 02:03:04" and Slurm's "1-02:03:04". */
static gboolean
read_length (Reader *self, SlTimeSum *sum)
{
  gboolean is_before_iso_time = skip (self, 'P');

  *sum = 0;
  do
    {
      char plain[MAX_LENGTH];
      Reader clock = *self;
      SlTimeSum rest;
      gsize length;
      gint64 size;
      gint64 part;

      clock.style.counts_minutes = FALSE;
      if (read_clock (&clock, FALSE, &rest))
        {
          *sum += rest;
          *self = clock;
          return TRUE;
        }
      is_before_iso_time = is_before_iso_time && !skip (self, 'T');
      length = read_amount (self, plain);
      size = self->end - self->p > 3 && self->p[3] == ':' && skip (self, '-')
                 ? SL_DAY
                 : read_unit_size (self, is_before_iso_time);
      if (size == 0 || sl_decimal_parse_times (plain, length, size, &part) != SL_DECIMAL_OK)
        return FALSE;
      *sum += part;
      skip (self, ',');
      skip_spaces (self);
    }
  while (self->p < self->end);
  return TRUE;
}

SlWrittenTime
sl_written_time_read (SlSlice text, SlWritingStyle style)
{
  const Reader start = { text.data, text.data + text.length, style };
  SlWrittenTime time = { 0 };
  Reader self = start;
  SlTimeSum nanoseconds = 0;

  if (text.length == 0 || text.length > MAX_LENGTH)
    return time;
  if (read_moment (&self, &time, &nanoseconds) && self.p == self.end)
    time.kind = SL_WRITTEN_DATE;
  else if (self = start, read_clock (&self, FALSE, &nanoseconds) && self.p == self.end)
    time.kind = SL_WRITTEN_CLOCK;
  else if (self = start, read_length (&self, &nanoseconds) && self.p == self.end)
    time.kind = SL_WRITTEN_LENGTH;
  if (nanoseconds <= -G_MAXINT64 || nanoseconds >= G_MAXINT64)
    time.kind = SL_WRITTEN_NONE;
  time.nanoseconds = (gint64) nanoseconds;
  time.needs_order &= time.kind == SL_WRITTEN_DATE;
  return time;
}

static const char *const order_ids[] = { [SL_DATE_ORDER_DMY] = "dmy", [SL_DATE_ORDER_MDY] = "mdy" };

const char *
sl_date_order_get_id (SlDateOrder order)
{
  return order_ids[order];
}

gboolean
sl_date_order_parse (const char *text, SlDateOrder *order)
{
  for (SlDateOrder candidate = SL_DATE_ORDER_DMY; candidate <= SL_DATE_ORDER_MDY; candidate++)
    if (g_ascii_strcasecmp (text, order_ids[candidate]) == 0)
      {
        *order = candidate;
        return TRUE;
      }
  return FALSE;
}
