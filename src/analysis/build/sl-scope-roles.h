#pragma once

#include "analysis/build/sl-subject.h"

/* What one of clang's scopes counts towards, which may depend on those around and inside it. */
typedef struct
{
  SlSubject
      subject;     /* one without a family. A template that is only parsed is SL_SUBJECT_TEMPLATE */
  guint32 text;    /* the string that names its header, template or function */
  SlItem root;     /* the outermost instantiation that it is or lies in, or SL_NO_ITEM */
  SlItem function; /* the same for the optimizing of a function */
} SlScopeRole;

typedef struct
{
  SlTrace *trace;
  guint8 *kinds;  /* by the string number of a name */
  SlVector roles; /* of the latest lane */
} SlScopeRoles;

SlScopeRoles sl_scope_roles_new (SlTrace *trace);
void sl_scope_roles_clear (SlScopeRoles *roles);

/* One for each interval of @rows, until the next call. */
const SlScopeRole *sl_scope_roles_find (SlScopeRoles *roles, const SlRows *rows);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SlScopeRoles, sl_scope_roles_clear)
