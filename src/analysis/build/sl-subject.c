#include "analysis/build/sl-subject.h"

#include <glib/gi18n.h>

#include "analysis/build/sl-cxx-names.h"
#include "analysis/build/sl-header-paths.h"
#include "analysis/build/sl-scope-roles.h"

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
  { SL_SUBJECT_INSTANTIATION, "instantiation", "instantiations",
    N_ ("Most frequent instantiations"),
    N_ ("One that many files repeat can be instantiated once, with “extern template”.") },
  { SL_SUBJECT_ROOT, "root_instantiation", "root_instantiations", N_ ("Root instantiations"),
    N_ ("Those that no other template asked for, with all that they cause. Under each is where its "
        "slowest occurrence spends its time. Keep a costly one to one source file, or declare it "
        "“extern template”.") },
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

char *
sl_subject_dup_row_name (SlSubject subject, const char *text)
{
  g_autofree char *name = NULL;

  if (subject == SL_SUBJECT_HEADER)
    return sl_header_dup_key (text);
  name = subjects[subject].scope == SL_SUBJECT_FUNCTION ? sl_cxx_demangle (text) : g_strdup (text);
  return subjects[subject].scope != subject ? sl_cxx_fold_arguments (name)
                                            : g_steal_pointer (&name);
}

static Verdict
try_text (SlSubject subject, const char *text, const char *name)
{
  g_autofree char *row_name = sl_subject_dup_row_name (subject, text);

  return g_str_equal (row_name, name) ? MATCHES : DIFFERS;
}

static gboolean
counts_towards (SlSubject subject, const SlScopeRole *role, SlItem item)
{
  if (subject == SL_SUBJECT_ROOT)
    return role->root == item;
  return subject == SL_SUBJECT_EVENT || role->subject == subjects[subject].scope ||
         (role->subject == SL_SUBJECT_INSTANTIATION &&
          subjects[subject].scope == SL_SUBJECT_TEMPLATE);
}

GArray *
sl_subject_find_items (SlSubject subject, const char *name, SlTrace *trace)
{
  GArray *items = g_array_new (FALSE, FALSE, sizeof (SlItem));
  g_autofree char *wanted =
      subject == SL_SUBJECT_HEADER ? sl_header_dup_key (name) : g_strdup (name);
  g_autofree guint8 *verdicts = g_new0 (guint8, sl_trace_get_n_strings (trace));
  g_auto (SlScopeRoles) cast = sl_scope_roles_new (trace);
  const GPtrArray *threads = sl_trace_get_threads (trace);

  for (guint i = 0; i < threads->len; i++)
    {
      const SlRows *rows = sl_thread_get_rows (threads->pdata[i]);
      const SlScopeRole *role = sl_scope_roles_find (&cast, rows);

      for (SlItem item = rows->first; item < rows->first + rows->n_intervals; item++, role++)
        {
          guint32 text =
              subject == SL_SUBJECT_EVENT ? sl_trace_get_spans (trace)[item].name : role->text;

          if (!counts_towards (subject, role, item))
            continue;
          if (verdicts[text] == UNTRIED)
            verdicts[text] = try_text (subject, sl_trace_get_string (trace, text), wanted);
          if (verdicts[text] == MATCHES)
            g_array_append_val (items, item);
        }
    }
  return items;
}
