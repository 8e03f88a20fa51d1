#include "analysis/build/sl-scope-roles.h"

#include "producers/sl-producers.h"

typedef enum
{
  UNTRIED,
  OTHER,
  HEADER,
  PARSING,
  INSTANTIATING,
  GENERATING,
  OPTIMIZING,
  MANAGING_PASSES, /* optimizing, from clang 13 on */
} Kind;

static Kind
find_kind (const char *name)
{
  static const struct
  {
    const char *name;
    Kind kind;
  } kinds[] = {
    { SL_CLANG_HEADER, HEADER },
    { "ParseTemplate", PARSING },
    { "InstantiateClass", INSTANTIATING },
    { "InstantiateFunction", INSTANTIATING },
    { "InstantiateVariable", INSTANTIATING },
    { "CodeGen Function", GENERATING },
    { "OptFunction", OPTIMIZING },
    { "PassManager<Function>", MANAGING_PASSES },
    { "PassManager<llvm::Function>", MANAGING_PASSES },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_str_equal (name, kinds[i].name))
      return kinds[i].kind;
  return OTHER;
}

static Kind
get_kind (SlScopeRoles *self, const SlSpan *span)
{
  if (self->kinds[span->name] == UNTRIED)
    self->kinds[span->name] = find_kind (sl_trace_get_string (self->trace, span->name));
  return self->kinds[span->name];
}

SlScopeRoles
sl_scope_roles_new (SlTrace *trace)
{
  return (SlScopeRoles){ trace, .kinds = g_new0 (guint8, sl_trace_get_n_strings (trace)) };
}

void
sl_scope_roles_clear (SlScopeRoles *self)
{
  g_free (self->kinds);
  sl_vector_clear (&self->roles);
}

static SlScopeRole
cast (SlScopeRoles *self, const SlSpan *spans, SlItem item, SlScopeRole role)
{
  Kind kind = get_kind (self, &spans[item]);

  role.subject = SL_SUBJECT_EVENT;
  if (kind == HEADER)
    role.subject = SL_SUBJECT_HEADER;
  else if (kind == PARSING)
    role.subject = SL_SUBJECT_TEMPLATE;
  else if (kind == GENERATING)
    role.subject = SL_SUBJECT_FUNCTION;
  else if (kind == INSTANTIATING)
    {
      role.subject = SL_SUBJECT_INSTANTIATION;
      role.root = MIN (role.root, item);
    }
  else if (kind != OTHER && role.function == SL_NO_ITEM)
    {
      role.subject = kind == OPTIMIZING || role.text != 0 ? SL_SUBJECT_FUNCTION : SL_SUBJECT_EVENT;
      role.function = item;
    }
  return role;
}

const SlScopeRole *
sl_scope_roles_find (SlScopeRoles *self, const SlRows *rows)
{
  static const SlScopeRole outside = { .root = SL_NO_ITEM, .function = SL_NO_ITEM };
  const SlSpan *spans = sl_trace_get_spans (self->trace);
  SlScopeRole *roles;

  self->roles.len = 0;
  sl_vector_reserve (&self->roles, sizeof *roles, rows->n_intervals);
  roles = self->roles.data;
  for (SlItem item = rows->first; item < rows->first + rows->n_intervals; item++)
    {
      SlItem parent = spans[item].parent;
      SlScopeRole role = parent != SL_NO_ITEM ? roles[parent - rows->first] : outside;
      SlScopeRole *function =
          role.function != SL_NO_ITEM ? &roles[role.function - rows->first] : NULL;

      role.text = sl_trace_get_traits (self->trace, spans[item].traits)->detail;

      /* clang 13 and 14 often name the function only in its passes. */
      if (function != NULL && function->subject == SL_SUBJECT_EVENT && role.text != 0 &&
          get_kind (self, &spans[parent]) == MANAGING_PASSES &&
          !g_str_equal (sl_trace_get_string (self->trace, role.text), "<unnamed loop>"))
        {
          function->subject = SL_SUBJECT_FUNCTION;
          function->text = role.text;
        }
      roles[item - rows->first] = cast (self, spans, item, role);
    }
  return roles;
}
