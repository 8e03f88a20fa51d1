#include "analysis/build/sl-subject.h"

#include <glib/gi18n.h>

#include "analysis/build/sl-cxx-names.h"

typedef enum
{
  UNTRIED,
  MATCHES,
  DIFFERS,
} Verdict;

static const struct
{
  SlSubject scope;
  const char *id;
  const char *list_id;
  const char *title;
  const char *advice;
} subjects[SL_N_SUBJECTS] = {
  { SL_SUBJECT_EVENT, "event", "event_types", N_ ("Event types"),
    N_ ("Total includes the scopes inside; self does not, so the self times add up to the "
        "whole.") },
  { SL_SUBJECT_TEMPLATE, "template", "templates", N_ ("Templates"),
    N_ ("One that many files repeat can be instantiated once, with “extern template”.") },
  { SL_SUBJECT_TEMPLATE, "template_family", "template_families", N_ ("Template families"),
    N_ ("All instances of one template. With a high self time, simplify it or use it with fewer "
        "types.") },
  { SL_SUBJECT_HEADER, "header", "headers", N_ ("Headers"),
    N_ ("Include a costly one less often, declare its types ahead instead, or precompile it.") },
  { SL_SUBJECT_FUNCTION, "function", "functions", N_ ("Functions"),
    N_ ("Generating and optimizing code. Split a large function, or move an inline one out of its "
        "header.") },
  { SL_SUBJECT_FUNCTION, "function_family", "function_families", N_ ("Function families"),
    N_ ("All instances of one function. Move the code that they share out of the template.") },
};

const char *
sl_subject_get_id (SlSubject subject)
{
  return subjects[subject].id;
}

const char *
sl_subject_get_list_id (SlSubject subject)
{
  return subjects[subject].list_id;
}

SlSubject
sl_subject_from_id (const char *id)
{
  for (SlSubject subject = 0; subject < SL_N_SUBJECTS; subject++)
    if (g_str_equal (subjects[subject].id, id))
      return subject;
  return SL_SUBJECT_EVENT;
}

const char *
sl_subject_get_title (SlSubject subject)
{
  return subjects[subject].title;
}

const char *
sl_subject_get_advice (SlSubject subject)
{
  return subjects[subject].advice;
}

SlSubject
sl_subject_of_scope (const char *name)
{
  static const char *const templates[] = { "InstantiateClass", "InstantiateFunction",
                                           "InstantiateVariable", "ParseTemplate", NULL };

  if (g_strv_contains (templates, name))
    return SL_SUBJECT_TEMPLATE;
  if (g_str_equal (name, "CodeGen Function") || g_str_equal (name, "OptFunction"))
    return SL_SUBJECT_FUNCTION;
  return g_str_equal (name, "Source") ? SL_SUBJECT_HEADER : SL_SUBJECT_EVENT;
}

char *
sl_subject_dup_row_name (SlSubject subject, const char *text)
{
  g_autofree char *name =
      subjects[subject].scope == SL_SUBJECT_FUNCTION ? sl_cxx_demangle (text) : g_strdup (text);

  return subjects[subject].scope != subject ? sl_cxx_fold_arguments (name)
                                            : g_steal_pointer (&name);
}

static Verdict
try_text (SlSubject subject, const char *text, const char *name)
{
  g_autofree char *row_name = sl_subject_dup_row_name (subject, text);

  return g_str_equal (row_name, name) ? MATCHES : DIFFERS;
}

GArray *
sl_subject_find_items (SlSubject subject, const char *name, SlTrace *trace)
{
  GArray *items = g_array_new (FALSE, FALSE, sizeof (SlItem));
  g_autofree guint8 *verdicts = g_new0 (guint8, sl_trace_get_n_strings (trace));
  const SlSpan *spans = sl_trace_get_spans (trace);
  SlItem count = sl_trace_get_n_items (trace);

  for (SlItem item = 0; item < count; item++)
    {
      guint32 text = spans[item].name;

      if (spans[item].flags & SL_SPAN_INSTANT)
        continue;
      if (subject != SL_SUBJECT_EVENT)
        {
          if (sl_subject_of_scope (sl_trace_get_string (trace, text)) != subjects[subject].scope)
            continue;
          text = sl_trace_get_traits (trace, spans[item].traits)->detail;
        }
      if (verdicts[text] == UNTRIED)
        verdicts[text] = try_text (subject, sl_trace_get_string (trace, text), name);
      if (verdicts[text] == MATCHES)
        g_array_append_val (items, item);
    }
  return items;
}
