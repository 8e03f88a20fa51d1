#include "analysis/reports/sl-statistics-report.h"
#include "fuzz/sl-fuzz.h"
#include "report/sl-arrange.h"

#define EVENTS                                                                                     \
  "[{'ph':'X','name':'gemm','cat':'kernel,io','ts':0,'dur':9,'args':{'stream':7,'grid':[1,{'x':"   \
  "2.5}],'a b':'é'}},{'ph':'B','name':'copy','ts':1},{'ph':'E','ts':2,'args':{'stream':null}},"   \
  "{'ph':'i','name':'tick','ts':3,'args':[1]}]"

static void
check_place (const char *text, const GError *error)
{
  SlPassage place = { 0, 0 };

  sl_mistake_get_place (error, &place);
  g_assert_true (place.start <= place.end && place.end <= strlen (text));
  g_assert_true (g_utf8_validate (text, (gssize) place.start, NULL));
  g_assert_true (g_utf8_validate (text, (gssize) place.end, NULL));
}

/* What an argument's menu writes is read back as that path and value. */
static void
check_quoting (const char *text)
{
  g_autoptr (GString) term = g_string_new (SL_ARGUMENT_PREFIX);
  g_autoptr (SlFilter) filter = NULL;

  sl_term_quote (term, text);
  sl_term_quote (g_string_append_c (term, '='), text);
  filter = sl_filter_parse (term->str, 0, NULL);
  g_assert_true (filter != NULL && filter->terms->len == 1);
  g_assert_cmpstr (sl_key_get_title (sl_filter_get_term (filter, 0)->field), ==, text);
  g_assert_cmpstr (sl_filter_get_term (filter, 0)->value, ==, text);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  static SlTrace *trace;
  g_autofree char *bytes = g_strndup (size > 0 ? (const char *) data : "", size);
  g_autofree char *text = g_utf8_make_valid (bytes, -1);
  g_autoptr (GError) error = NULL;
  g_autoptr (SlItemSet) items = NULL;
  g_autoptr (SlReportTable) table = NULL;
  g_autoptr (SlReportTable) rows = NULL;
  g_auto (GStrv) keys = sl_keys_parse (text, &error);

  g_assert_true ((keys == NULL) == (error != NULL));
  check_place (text, error);
  g_clear_error (&error);
  trace = trace != NULL ? trace : sl_test_load (EVENTS);
  items = sl_test_filter (trace, text, size % 8 == 0 ? SL_FILTER_IN_ARGUMENTS : 0, &error);
  g_assert_true ((items == NULL) == (error != NULL));
  check_place (text, error);
  g_clear_error (&error);
  table = sl_tabulate_names (trace, SL_SCOPE_ALL, G_MAXUINT, NULL);
  rows = sl_report_table_arrange (table, &(SlRowOrder){ text, .column = G_MAXUINT }, NULL, &error);
  check_place (text, error);
  if (*text != '\0')
    check_quoting (text);
  return 0;
}
