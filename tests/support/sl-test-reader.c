#include "support/sl-test-reader.h"

#include <glib/gstdio.h>

#include "export/sl-save.h"
#include "readers/trace-event/sl-event.h"

#define PICK(random, choices) ((choices)[g_rand_int_range ((random), 0, G_N_ELEMENTS (choices))])
#define I64 "%" G_GINT64_FORMAT

SlTrace *
sl_test_read_in_blocks (const char *text, gsize length, gsize block_size)
{
  g_autoptr (GInputStream) stream =
      g_memory_input_stream_new_from_data (text, (gssize) length, NULL);
  g_autoptr (SlLoader) loader = sl_loader_new (SL_LOAD_KEEP_TEXT, NULL);
  g_autoptr (SlInput) input = sl_input_new (stream, 0, "test", NULL, NULL, NULL);
  const SlPlacement placement = { 0 };

  sl_loader_set_block_size (loader, block_size);
  if (input == NULL || sl_loader_add_json (loader, input, &placement, NULL) == NULL)
    return NULL;
  return sl_loader_finish (loader, NULL);
}

static void
describe_items (GString *out, SlTrace *trace, gboolean with_sources)
{
  for (SlItem item = 0; item < sl_trace_get_n_items (trace); item++)
    {
      const SlSpan *span = &sl_trace_get_spans (trace)[item];
      SlThread *thread = sl_trace_get_thread_of (trace, item);
      guint64 end_source = 0;

      sl_trace_get_end_source (trace, item, &end_source);
      g_string_append_printf (
          out, "%s/%s/%u %s [%s] " I64 " " I64 " self " I64 " parent %u flags %u\n",
          sl_process_get_name (sl_thread_get_process (thread)), sl_thread_get_name (thread),
          sl_rows_locate (sl_thread_get_rows (thread), item),
          sl_trace_get_string (trace, span->name), sl_trace_get_category (trace, span), span->start,
          span->end, span->self, span->parent, (guint) span->flags);
      if (with_sources)
        g_string_append_printf (out, "  at %u %u\n", (guint) span->source, (guint) end_source);
    }
}

static void
describe_counters_and_flows (GString *out, SlTrace *trace)
{
  const GPtrArray *counters = sl_trace_get_counters (trace);
  gsize count;
  const SlFlow *flows = sl_trace_get_flows (trace, &count);

  for (gsize i = 0; i < count; i++)
    g_string_append_printf (out, "flow %u %u " I64 " " I64 "\n", flows[i].from, flows[i].to,
                            flows[i].start, flows[i].end);
  for (guint i = 0; i < counters->len; i++)
    {
      const SlSample *samples = sl_counter_get_samples (counters->pdata[i], &count);

      for (gsize k = 0; k < count; k++)
        g_string_append_printf (out, "%s " I64 " %g\n", sl_counter_get_title (counters->pdata[i]),
                                samples[k].time, samples[k].value);
    }
}

static void
describe_problems (GString *out, const SlProblems *problems)
{
  for (guint i = 0; i < sl_problems_get_length (problems); i++)
    {
      const SlProblem *problem = sl_problems_get (problems, i);

      g_string_append_printf (out, "%s: %u\n", problem->message, (guint) problem->count);
      for (const SlPlace *place = problem->places; place < problem->places + problem->n_places;
           place++)
        g_string_append_printf (out, "  %u:%u %s\n", (guint) place->line, (guint) place->column,
                                place->excerpt != NULL ? place->excerpt : "");
    }
}

char *
sl_test_describe (SlTrace *trace)
{
  GString *out = g_string_new (NULL);

  if (trace != NULL)
    {
      const SlPart *part = sl_trace_get_parts (trace)->pdata[0];

      g_string_printf (out, "%u events, %u members, axis " I64 "\n", (guint) part->n_events,
                       part->members->len, sl_trace_get_axis (trace));
      describe_items (out, trace, TRUE);
      describe_counters_and_flows (out, trace);
      describe_problems (out, sl_trace_get_problems (trace));
    }
  return g_string_free (out, FALSE);
}

static char *
describe_content (SlTrace *trace)
{
  GString *out = g_string_new (NULL);

  describe_items (out, trace, FALSE);
  describe_counters_and_flows (out, trace);
  return g_string_free (out, FALSE);
}

static GString *
save (SlTrace *trace)
{
  g_autofree char *folder = g_dir_make_tmp ("spanlane-XXXXXX", NULL);
  g_autofree char *path = g_build_filename (folder, "saved.json", NULL);
  g_autoptr (SlProblems) warnings = sl_problems_new ();
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;
  gsize length;

  sl_save (trace, &(SlSaveOptions){ 0 }, path, warnings, NULL, &error);
  g_assert_no_error (error);
  g_assert_true (g_file_get_contents (path, &text, &length, NULL));
  g_unlink (path);
  g_rmdir (folder);
  return g_string_new_len (text, (gssize) length);
}

static void
assert_strict (SlSlice text)
{
  SlJsonLexer lexer = { .end = text.data + text.length };
  const char *end = sl_json_skip_value (&lexer, sl_json_skip_space (text.data));

  g_assert_cmpint (lexer.flaw, ==, SL_JSON_FLAW_NONE);
  g_assert_true (lexer.too_deep || (end != NULL && sl_json_skip_space (end) == lexer.end));
}

void
sl_test_assert_saves_alike (SlTrace *trace)
{
  g_autoptr (GString) text = save (trace);
  g_autoptr (SlTrace) again = sl_test_read_in_blocks (text->str, text->len, 1 << 16);
  g_autofree char *before = describe_content (trace);
  g_autofree char *after = NULL;

  assert_strict (sl_json_pad_string (text));
  g_assert_nonnull (again);
  after = describe_content (again);
  g_assert_cmpstr (after, ==, before);
}

static void
append_space (GString *out, GRand *random)
{
  static const char *const spaces[] = { "", "", "", "", " ", "\t", "\r\n", "\n                  " };

  g_string_append (out, PICK (random, spaces));
}

static void
append_string (GString *out, GRand *random)
{
  static const char *const pieces[] = {
    "a",
    "a run of more than 16 bytes",
    "é",
    "語",
    "😀",
    "\\\"",
    "\\\\",
    "\\/",
    "\\n",
    "\\u00e9",
    "\\ud83d\\ude00",
    "]",
    ":",
    "},{",
    "},{\\\"ph\\\":\\\"X\\\",\\\"ts\\\":1,\\\"dur\\\":1},",
    ",{ph:X,ts:1,dur:1},",
  };

  g_string_append_c (out, '"');
  for (int n = g_rand_int_range (random, 0, 4); n > 0; n--)
    g_string_append (out, PICK (random, pieces));
  g_string_append_c (out, '"');
}

static void
append_container (GString *out, GRand *random, guint depth, gboolean is_object)
{
  g_string_append_c (out, is_object ? '{' : '[');
  for (int n = g_rand_int_range (random, 0, 4); n > 0; n--)
    {
      append_space (out, random);
      if (is_object)
        g_string_append_printf (out, "\"k%d\"%s:", n, g_rand_boolean (random) ? "" : " ");
      append_space (out, random);
      sl_test_append_random_value (out, random, depth - 1);
      append_space (out, random);
      g_string_append (out, n > 1 ? "," : "");
    }
  g_string_append_c (out, is_object ? '}' : ']');
}

void
sl_test_append_random_value (GString *out, GRand *random, guint depth)
{
  static const char *const words[] = {
    "0", "7", "-12", "0.5", "-1.25e3", "2E-2", "123456789012345678", "true", "false", "null",
  };
  int kind = g_rand_int_range (random, 0, depth > 0 ? 4 : 2);

  if (kind == 0)
    g_string_append (out, PICK (random, words));
  else if (kind == 1)
    append_string (out, random);
  else
    append_container (out, random, depth, kind == 2);
}

static void
append_member (GString *out, GRand *random, guint which, char phase, guint number)
{
  static const char *const keys[] = {
    "ph", "name", "ts", "dur", "pid", "tid", "id", "cat", "args"
  };

  g_string_append_printf (out, "\"%s\":", keys[which]);
  append_space (out, random);
  if (which == 0)
    g_string_append_printf (out, "\"%c\"", phase);
  else if (which == 1)
    g_string_append_printf (out, "\"e%u\"", number);
  else if (which <= 3)
    g_string_append_printf (out, "%d.%d", g_rand_int_range (random, 0, 50),
                            g_rand_int_range (random, 0, 2) * 125);
  else if (which <= 6)
    g_string_append_printf (out, "%d", g_rand_int_range (random, 0, 2));
  else if (which == 7 && phase == 'X')
    append_string (out, random);
  else if (which == 7)
    g_string_append (out, "\"c\"");
  else
    append_container (out, random, 2, TRUE);
}

void
sl_test_append_random_event (GString *out, GRand *random, char phase, guint number)
{
  static const guint strides[] = { 1, 2, 4, 5, 7, 8 };
  guint stride = PICK (random, strides);
  guint first = (guint) g_rand_int_range (random, 0, 9);

  for (guint i = 0; i < 9; i++)
    {
      g_string_append_c (out, i == 0 ? '{' : ',');
      append_space (out, random);
      append_member (out, random, (first + i * stride) % 9, phase, number);
    }
  g_string_append_c (out, '}');
}

GString *
sl_test_make_document (GRand *random, const char *phases, guint n_events, GArray *places)
{
  static const char *const shapes[][3] = {
    { "[", ",", "]" },
    { "{\"a\":[{\"b\":1}],\"traceEvents\":[\n", ",\n", "\n],\"z\":{\"y\":[]}}\n" },
    { "", "\n", "\n" },
  };
  const char *const *shape = PICK (random, shapes);
  GString *out = g_string_new (shape[0]);
  int n_phases = (int) strlen (phases);

  for (guint i = 0; i < n_events; i++)
    {
      SlRange place = { .start = (gint64) out->len };

      /* Pairs and flows need names that meet. */
      sl_test_append_random_event (out, random, phases[g_rand_int_range (random, 0, n_phases)],
                                   n_phases > 1 ? (guint) g_rand_int_range (random, 0, 2) : i);
      place.end = (gint64) out->len;
      if (places != NULL)
        g_array_append_val (places, place);
      g_string_append (out, i + 1 < n_events ? shape[1] : shape[2]);
    }
  return out;
}

static void
assert_same_fields (const SlEvent *one, const SlEvent *other)
{
  g_assert_cmpuint (one->text.length, ==, other->text.length);
  g_assert_cmphex (one->present, ==, other->present);
  for (SlField field = 0; field < SL_N_FIELDS; field++)
    g_assert_true (!sl_event_has (one, field) ||
                   memcmp (&one->fields[field], &other->fields[field], sizeof (SlSlice)) == 0);
}

void
sl_test_assert_habits_change_nothing (const char *text, gsize length)
{
  g_autoptr (GString) copy = g_string_new_len (text, (gssize) length);
  const char *start = sl_json_pad_string (copy).data;
  g_autofree SlHabits *habits = g_new0 (SlHabits, 1);

  for (const char *p = start; p < start + length; p++)
    if (*p == '{')
      {
        SlEvent plain;
        SlEvent quick;
        SlEventResult result = sl_event_parse (&plain, p, start + length);

        g_assert_cmpint (sl_event_parse_next (&quick, habits, p, start + length), ==, result);
        g_assert_true (quick.lexer.error_at == plain.lexer.error_at &&
                       quick.lexer.flaw_at == plain.lexer.flaw_at &&
                       quick.lexer.needs_decoding == plain.lexer.needs_decoding);
        if (result == SL_EVENT_OK)
          assert_same_fields (&quick, &plain);
      }
}
