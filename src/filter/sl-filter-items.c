#include "base/sl-sort.h"
#include "filter/sl-column.h"
#include "filter/sl-filter.h"
#include "filter/sl-sieve.h"
#include "filter/sl-sweep.h"
#include "model/sl-moments.h"
#include "model/sl-schedule.h"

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
  gint8 *verdicts;     /* by item: positive or negative where something else decides for it */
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
  g_free (self->verdicts);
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

  if (sl_item_set_has (self->accepted, self->spans[item].name))
    return;
  self->verdicts[item] =
      (gint8) (sl_event_reader_find_text (sweeper->begins, self->spans[item].source,
                                          accepts_argument, self->term) ||
               (sl_trace_get_end_source (self->trace, item, &end_source) &&
                sl_event_reader_find_text (sweeper->ends, end_source, accepts_argument,
                                           self->term)));
}

static gboolean
prepare_word (Test *self, gboolean in_arguments, GError **error)
{
  g_autoptr (SlItemSet) suspects = NULL;

  self->accepted =
      sl_item_set_new_where (sl_trace_get_n_strings (self->trace), accepts_string, self);
  self->detailed =
      sl_item_set_new_where (sl_trace_get_n_traits (self->trace), accepts_detail, self);
  if (!sl_job_check (self->job, error))
    return FALSE;
  if (!in_arguments)
    return sl_item_set_count (self->accepted) > 0 || sl_term_check_unmet (self->term, error);
  self->verdicts = g_new0 (gint8, sl_trace_get_n_items (self->trace));
  if (self->term->regex == NULL)
    suspects = sl_sieve_items (self->trace, self->term->value, self->job);
  return sl_sweep (self->trace, suspects, search_arguments, self, self->job, error);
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
check_unmet_column (const Test *self, GError **error)
{
  gboolean has_only_numbers = self->column->n_values > 1;

  for (guint32 code = 1; code < self->column->n_values; code++)
    has_only_numbers &= sl_datum_is_number (self->column->values[code]);
  return sl_term_check_unmet (self->term, error) &&
         (!has_only_numbers || self->term->relation == SL_RELATION_REGEX ||
          sl_term_check_number (self->term, error));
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
  return cause == NULL &&
         (sl_item_set_count (self->accepted) > 0 || check_unmet_column (self, error));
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

static gboolean
accepts_item (const Test *self, SlItem item)
{
  const SlTerm *term = self->term;
  const SlSpan *span = &self->spans[item];

  if (self->verdicts != NULL && self->verdicts[item] != 0)
    return self->verdicts[item] > 0;
  switch (self->method)
    {
    case BY_WORD:
      return sl_item_set_has (self->accepted, span->name) ||
             (sl_item_set_has (self->detailed, span->traits) &&
              sl_trace_get_producer (self->trace, span)->has_details);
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

static void
decide (Test *self, SlItem item, gboolean is_accepted)
{
  if (self->verdicts == NULL)
    self->verdicts = g_new0 (gint8, sl_trace_get_n_items (self->trace));
  self->verdicts[item] = is_accepted ? 1 : -1;
}

/* A sampled frame stands for its whole stack. Callers are earlier items. */
static void
inherit_from_callers (Test *self, const SlRows *rows)
{
  for (SlItem item = rows->first; item < rows->first + rows->n_intervals; item++)
    if (self->spans[item].parent != SL_NO_ITEM && accepts_item (self, self->spans[item].parent))
      decide (self, item, TRUE);
}

/* A CPU's slice is also in the lane and process of the thread that runs. */
static void
inherit_from_actors (Test *self, const SlRows *rows)
{
  gboolean deciding = self->term->relation != SL_RELATION_UNEQUAL;

  for (SlItem item = rows->first; item < rows->first + rows->n_intervals; item++)
    {
      const SlTask *actor = sl_trace_get_actor (self->trace, item);
      const SlRows *states =
          actor != NULL && actor->states != NULL ? sl_thread_get_rows (actor->states) : NULL;

      if (states != NULL && states->n_intervals > 0 &&
          accepts_item (self, states->first) == deciding)
        decide (self, item, deciding);
    }
}

static void
inherit (Test *self)
{
  const GPtrArray *threads = sl_trace_get_threads (self->trace);
  SlKeyKind kind = self->term->field != NULL ? sl_key_get_kind (self->term->field) : SL_KEY_NAME;

  for (guint i = 0; i < threads->len; i++)
    if (sl_lane_get_kind (threads->pdata[i]) == SL_LANE_STACKS &&
        (kind == SL_KEY_NAME || kind == SL_KEY_CATEGORY) &&
        self->term->relation != SL_RELATION_UNEQUAL)
      inherit_from_callers (self, sl_thread_get_rows (threads->pdata[i]));
    else if (sl_lane_get_role (threads->pdata[i]) == &sl_role_cpu &&
             (kind == SL_KEY_LANE || kind == SL_KEY_PROCESS))
      inherit_from_actors (self, sl_thread_get_rows (threads->pdata[i]));
}

typedef struct
{
  const SlFilter *filter;
  const Test *tests;
  SlItem item;
} Candidate;

static gboolean
accepts_candidate (const SlTerm *term, guint index, gconstpointer data)
{
  const Candidate *candidate = data;

  return accepts_item (&candidate->tests[index], candidate->item);
}

static gboolean
passes (SlItem item, gpointer data)
{
  Candidate candidate = *(const Candidate *) data;

  candidate.item = item;
  return sl_filter_passes (candidate.filter, accepts_candidate, &candidate);
}

SlItemSet *
sl_filter_apply (const SlFilter *self, SlTrace *trace, SlJob *job, GError **error)
{
  g_autoptr (GArray) tests = g_array_new (FALSE, FALSE, sizeof (Test));
  g_autoptr (SlItemSet) items = NULL;

  g_array_set_clear_func (tests, test_clear);
  for (guint i = 0; i < self->terms->len; i++)
    {
      g_array_append_vals (
          tests,
          &(Test){ trace, sl_trace_get_spans (trace), sl_filter_get_term (self, i), .job = job },
          1);
      if (!prepare (&g_array_index (tests, Test, i), self->flags, error))
        return NULL;
      inherit (&g_array_index (tests, Test, i));
    }
  if (!sl_job_check (job, error))
    return NULL;
  items = sl_item_set_new_where (sl_trace_get_n_items (trace), passes,
                                 &(Candidate){ self, (gconstpointer) tests->data, 0 });
  return sl_item_set_count (items) > 0 || sl_filter_check_unmet (self, error)
             ? g_steal_pointer (&items)
             : NULL;
}
