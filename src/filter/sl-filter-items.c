#include <glib/gi18n.h>

#include "base/sl-sort.h"
#include "filter/sl-column.h"
#include "filter/sl-filter.h"
#include "filter/sl-sweep.h"
#include "model/sl-moments.h"

/* Applies a filter to a trace. A text is tested once, however many items have it. */

typedef enum
{
  BY_WORD,
  BY_COLUMN,
  BY_DEPTH,
  BY_DURATION,
  BY_SELF,
  BY_START,
  BY_END,
} Method;

static const char *const figure_fields[] = { "depth", "duration", "self", "start", "end" };

/* A term made ready for one trace. */
typedef struct
{
  SlTrace *trace;
  const SlSpan *spans;
  const SlTerm *term;
  SlJob *job;
  Method method;
  SlColumn *column;
  SlItemSet *accepted; /* the codes of that column, or for a word the trace's strings */
  SlItemSet *detailed; /* the traits whose detail has the word */
  guint8 *found;       /* by item: the word is in its arguments */
  guint32 *depths;
  gint64 ticks;
} Test;

static void
test_clear (gpointer data)
{
  Test *self = data;

  g_clear_pointer (&self->column, sl_column_unref);
  g_clear_pointer (&self->accepted, sl_item_set_unref);
  g_clear_pointer (&self->detailed, sl_item_set_unref);
  g_free (self->found);
  g_free (self->depths);
}

static gboolean
accepts_string (SlItem number, gpointer data)
{
  const Test *self = data;

  return !sl_job_is_cancelled (self->job) &&
         sl_term_accepts_text (self->term, sl_trace_get_string (self->trace, number));
}

static gboolean
accepts_detail (SlItem number, gpointer data)
{
  const Test *self = data;
  guint32 detail = sl_trace_get_traits (self->trace, number)->detail;

  return detail != 0 && sl_item_set_has (self->accepted, detail);
}

static gboolean
accepts_argument (const char *text, gconstpointer term)
{
  return sl_term_accepts_text (term, text);
}

static void
search_arguments (const SlSweeper *sweeper, SlItem item, gpointer data)
{
  const Test *self = data;
  guint64 end_source;

  self->found[item] =
      sl_event_reader_find_text (sweeper->begins, self->spans[item].source, accepts_argument,
                                 self->term) ||
      (sl_trace_get_end_source (self->trace, item, &end_source) &&
       sl_event_reader_find_text (sweeper->ends, end_source, accepts_argument, self->term));
}

/* "stream:7" may be a name. If it is none, it was meant as a field. */
static gboolean
check_unknown_field (const Test *self, GError **error)
{
  const SlTerm *term = self->term;
  const char *word = term->value;
  gsize length = strspn (word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.[]");
  gsize n_signs = strspn (word + length, ":=!<>");
  g_autofree char *field = g_strndup (word, length);
  gboolean is_angle = n_signs > 0 && strchr ("<>", word[length]) != NULL;

  if (term->is_quoted || length == 0 || n_signs == 0 || strstr (word, "::") != NULL ||
      (is_angle && !g_ascii_isdigit (word[length + n_signs])) ||
      sl_item_set_count (self->accepted) > 0)
    return TRUE;
  sl_mistake_set (
      error, (SlPassage){ term->value_place.start, term->value_place.start + length },
      _ ("“%s” is no field, and no name has these words. Use name, category, lane, "
         "process, file, duration, self, start, end, depth, or args.%s for an argument"),
      field,
      g_str_has_prefix (field, "arg") && strchr (field, '.') != NULL ? strchr (field, '.') + 1
                                                                     : field);
  return FALSE;
}

static gboolean
prepare_word (Test *self, gboolean in_arguments, GError **error)
{
  self->accepted =
      sl_item_set_new_where (sl_trace_get_n_strings (self->trace), accepts_string, self);
  self->detailed =
      sl_item_set_new_where (sl_trace_get_n_traits (self->trace), accepts_detail, self);
  if (!sl_job_check (self->job, error))
    return FALSE;
  if (!in_arguments)
    return check_unknown_field (self, error);
  self->found = g_new0 (guint8, sl_trace_get_n_items (self->trace));
  return sl_sweep (self->trace, search_arguments, self, self->job, error);
}

static gboolean
accepts_code (SlItem code, gpointer data)
{
  const Test *self = data;
  SlKeyKind kind = sl_key_get_kind (self->column->key);
  SlDatum datum = self->column->values[code];

  if (datum.kind == SL_DATUM_NONE || sl_job_is_cancelled (self->job))
    return FALSE;
  if (kind == SL_KEY_ARGUMENT)
    return sl_term_accepts_datum (self->term, datum);
  return (kind == SL_KEY_CATEGORY ? sl_term_accepts_categories : sl_term_accepts_text) (self->term,
                                                                                        datum.text);
}

static gboolean
prepare_column (Test *self, GError **error)
{
  g_autoptr (GError) cause = NULL;

  self->method = BY_COLUMN;
  self->column = sl_trace_dup_column (self->trace, self->term->field, self->job, error);
  if (self->column == NULL)
    return FALSE;
  self->accepted = sl_item_set_new_where (self->column->n_values, accepts_code, self);
  if (!sl_column_check_presence (self->column, &cause))
    sl_mistake_set (error, self->term->place, "%s", cause->message);
  return cause == NULL;
}

static gboolean
prepare_figure (Test *self, GError **error)
{
  g_autoptr (GError) cause = NULL;

  for (self->method = BY_DEPTH;
       !g_str_equal (figure_fields[self->method - BY_DEPTH], self->term->field);)
    self->method++;
  if (self->method == BY_DEPTH)
    {
      self->depths = sl_trace_dup_depths (self->trace);
      return sl_term_check_number (self->term, error);
    }
  if (self->method < BY_START || self->term->relation == SL_RELATION_REGEX)
    return sl_term_read_duration (self->term, sl_trace_get_axis (self->trace), &self->ticks, error);
  if (!sl_trace_parse_time (self->trace, self->term->value, &self->ticks, &cause))
    sl_mistake_set (error, self->term->value_place, "%s", cause->message);
  return cause == NULL;
}

static gboolean
prepare (Test *self, SlFilterFlags flags, GError **error)
{
  if (self->term->field == NULL)
    return prepare_word (self, (flags & SL_FILTER_IN_ARGUMENTS) != 0, error);
  return sl_key_get_kind (self->term->field) != SL_KEY_UNKNOWN ? prepare_column (self, error)
                                                               : prepare_figure (self, error);
}

typedef struct
{
  const SlFilter *filter;
  const Test *tests;
  SlItem item;
} Candidate;

static gboolean
accepts_item (const SlTerm *term, guint index, gconstpointer data)
{
  const Candidate *candidate = data;
  const Test *self = &candidate->tests[index];
  SlItem item = candidate->item;
  const SlSpan *span = &self->spans[item];

  switch (self->method)
    {
    case BY_WORD:
      return sl_item_set_has (self->accepted, span->name) ||
             (sl_item_set_has (self->detailed, span->traits) &&
              sl_trace_get_producer (self->trace, span)->has_details) ||
             (self->found != NULL && self->found[item]);
    case BY_COLUMN:
      return sl_item_set_has (self->accepted, self->column->codes[item]);
    case BY_DEPTH:
      return sl_term_accepts_datum (term, sl_datum_of_integer (self->depths[item]));
    case BY_DURATION:
      return sl_term_accepts_order (term, SL_COMPARE (span->end - span->start, self->ticks));
    case BY_SELF:
      return sl_term_accepts_order (term, SL_COMPARE (span->self, self->ticks));
    case BY_START:
      return sl_term_accepts_order (term, SL_COMPARE (span->start, self->ticks));
    default:
      return sl_term_accepts_order (term, SL_COMPARE (span->end, self->ticks));
    }
}

static gboolean
passes (SlItem item, gpointer data)
{
  Candidate candidate = *(const Candidate *) data;

  candidate.item = item;
  return sl_filter_passes (candidate.filter, accepts_item, &candidate);
}

SlItemSet *
sl_filter_apply (const SlFilter *self, SlTrace *trace, SlJob *job, GError **error)
{
  g_autoptr (GArray) tests = g_array_new (FALSE, FALSE, sizeof (Test));

  g_array_set_clear_func (tests, test_clear);
  for (guint i = 0; i < self->terms->len; i++)
    {
      g_array_append_vals (
          tests,
          &(Test){ trace, sl_trace_get_spans (trace), sl_filter_get_term (self, i), .job = job },
          1);
      if (!prepare (&g_array_index (tests, Test, i), self->flags, error))
        return NULL;
    }
  if (!sl_job_check (job, error))
    return NULL;
  return sl_item_set_new_where (sl_trace_get_n_items (trace), passes,
                                &(Candidate){ self, (gconstpointer) tests->data, 0 });
}
