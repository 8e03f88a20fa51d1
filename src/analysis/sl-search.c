#include "analysis/sl-search.h"

#include "base/sl-parallel.h"
#include "base/sl-sort.h"
#include "model/sl-event-reader.h"

#define ITEMS_PER_SHARE 32768

struct _SlMatcher
{
  char *ascii; /* plain text that needs no regular expression */
  GRegex *regex;
};

SlMatcher *
sl_matcher_new (const SlQuery *query, GError **error)
{
  g_autoptr (SlMatcher) self = g_new0 (SlMatcher, 1);
  g_autofree char *literal = g_regex_escape_string (query->text, -1);

  if (!query->is_regex && g_str_is_ascii (query->text))
    self->ascii = g_strdup (query->text);
  else
    self->regex = g_regex_new (query->is_regex ? query->text : literal, G_REGEX_CASELESS, 0, error);
  return self->ascii != NULL || self->regex != NULL ? g_steal_pointer (&self) : NULL;
}

void
sl_matcher_free (SlMatcher *self)
{
  g_free (self->ascii);
  g_clear_pointer (&self->regex, g_regex_unref);
  g_free (self);
}

gboolean
sl_matcher_matches (const SlMatcher *self, const char *text)
{
  if (self->regex != NULL)
    return g_regex_match (self->regex, text, 0, NULL);
  return strcasestr (text, self->ascii) != NULL;
}

typedef struct
{
  SlTrace *trace;
  const SlSpan *spans;
  SlMatcher *matcher;
  SlJob *job;
  SlItemSet *strings; /* by string number */
  SlItemSet *traits;  /* by traits number */
  const guint64 *file_order;
  guint8 *found; /* by item, in arguments */
} Search;

static gboolean
test_string (SlItem number, gpointer data)
{
  const Search *search = data;

  return !sl_job_is_cancelled (search->job) &&
         sl_matcher_matches (search->matcher, sl_trace_get_string (search->trace, number));
}

static gboolean
test_traits (SlItem number, gpointer data)
{
  const Search *search = data;
  guint32 detail = sl_trace_get_traits (search->trace, number)->detail;

  return detail != 0 && sl_item_set_has (search->strings, detail);
}

static gboolean
test_item (SlItem item, gpointer data)
{
  const Search *search = data;

  return sl_item_set_has (search->strings, search->spans[item].name) ||
         (sl_item_set_has (search->traits, search->spans[item].traits) &&
          sl_trace_get_producer (search->trace, &search->spans[item])->has_details) ||
         (search->found != NULL && search->found[item]);
}

static gboolean
test_argument_text (const char *text, gconstpointer matcher)
{
  return sl_matcher_matches (matcher, text);
}

static gboolean
test_event (const Search *search, SlEventReader *reader, guint64 source)
{
  return sl_event_reader_find_text (reader, source, test_argument_text, search->matcher);
}

/* The events that end intervals get a reader of their own, as they can lie far ahead. */
static void
search_arguments (gsize share, guint worker, gpointer data)
{
  const Search *search = data;
  g_autoptr (SlEventReader) begins = sl_event_reader_new (search->trace);
  g_autoptr (SlEventReader) ends = sl_event_reader_new (search->trace);
  gsize count = sl_trace_get_n_items (search->trace);

  for (gsize i = share * ITEMS_PER_SHARE;
       i < MIN ((share + 1) * ITEMS_PER_SHARE, count) && !sl_job_is_cancelled (search->job); i++)
    {
      SlItem item = (SlItem) search->file_order[i];
      guint64 end_source;

      search->found[item] = item < sl_trace_get_first_state (search->trace) &&
                            (test_event (search, begins, search->spans[item].source) ||
                             (sl_trace_get_end_source (search->trace, item, &end_source) &&
                              test_event (search, ends, end_source)));
    }
}

static guint64 *
sort_by_source (const SlSpan *spans, SlItem count)
{
  g_autofree gint64 *sources = sl_alloc_array (count, sizeof (gint64));

  for (SlItem item = 0; item < count; item++)
    sources[item] = (gint64) spans[item].source;
  return sl_sort_order (sources, count, sizeof *sources, NULL, NULL);
}

SlItemSet *
sl_search (SlTrace *trace, const SlQuery *query, SlJob *job, GError **error)
{
  g_autoptr (SlMatcher) matcher = sl_matcher_new (query, error);
  g_autoptr (SlItemSet) strings = NULL;
  g_autoptr (SlItemSet) traits = NULL;
  g_autofree guint64 *file_order = NULL;
  g_autofree guint8 *found = NULL;
  Search search = { trace, sl_trace_get_spans (trace), .matcher = matcher, .job = job };
  SlItem count = sl_trace_get_n_items (trace);

  if (matcher == NULL)
    return NULL;
  search.strings = strings =
      sl_item_set_new_where (sl_trace_get_n_strings (trace), test_string, &search);
  search.traits = traits =
      sl_item_set_new_where (sl_trace_get_n_traits (trace), test_traits, &search);
  if (query->in_arguments && !sl_job_is_cancelled (job))
    {
      search.file_order = file_order = sort_by_source (search.spans, count);
      search.found = found = g_new0 (guint8, count);
      sl_parallel_for (count / ITEMS_PER_SHARE + 1, search_arguments, &search);
    }
  return sl_job_check (job, error) ? sl_item_set_new_where (count, test_item, &search) : NULL;
}
