#pragma once

#include "model/sl-trace.h"

/* What intervals are added up by. All but the first are the details of some of clang's scopes. */
typedef enum
{
  SL_SUBJECT_EVENT,
  SL_SUBJECT_TEMPLATE,
  SL_SUBJECT_TEMPLATE_FAMILY,
  SL_SUBJECT_HEADER,
  SL_SUBJECT_FUNCTION,
  SL_SUBJECT_FUNCTION_FAMILY,
  SL_SUBJECT_INSTANTIATION, /* the templates without those that are only parsed */
  SL_SUBJECT_ROOT,          /* the instantiations that no other caused */
  SL_N_SUBJECTS,
} SlSubject;

/* For JSON: what one of them is called, and what their list is. */
const char *sl_subject_get_id (SlSubject subject);
const char *sl_subject_get_list_id (SlSubject subject);
SlSubject sl_subject_from_id (const char *id);

/* Marked with N_(): a heading for their list, and what to do about its first rows. */
const char *sl_subject_get_title (SlSubject subject);
const char *sl_subject_get_advice (SlSubject subject);

/* The name of the row in which a scope with this detail, or an event with this name, counts. For a
 * header, it is its key. */
char *sl_subject_dup_row_name (SlSubject subject, const char *text);

/* The SlItem of every interval that counts in the row @name. */
GArray *sl_subject_find_items (SlSubject subject, const char *name, SlTrace *trace);
