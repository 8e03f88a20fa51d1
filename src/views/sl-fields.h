#pragma once

#include <json-glib/json-glib.h>

#include "base/sl-problems.h"
#include "recipe/sl-ingredients.h"
#include "views/sl-view-state.h"

/* The members of a view file's objects. One that is missing or unusable reads as its default, and
 * the latter adds a warning. */
typedef struct
{
  JsonObject *object; /* may be NULL */
  const char *file;
  SlProblems *problems;
} SlFields;

void sl_fields_refuse (SlFields fields, const char *key);
gboolean sl_fields_has (SlFields fields, const char *key);
const char *sl_fields_get_text (SlFields fields, const char *key, const char *fallback);
gint64 sl_fields_get_number (SlFields fields,
                             const char *key,
                             gint64 least,
                             gint64 most,
                             gint64 fallback);
gboolean sl_fields_get_switch (SlFields fields, const char *key);
SlFields sl_fields_enter (SlFields fields, const char *key);

/* The elements of a list that are objects, as SlFields, or that are texts. */
GArray *sl_fields_dup_objects (SlFields fields, const char *key);
GPtrArray *sl_fields_dup_texts (SlFields fields, const char *key);

/* From its "start" and "end"; without the latter it has no length. Empty if it has no start. */
SlRange sl_fields_get_range (SlFields fields);

/* Each leaves out a default: NULL, 0, FALSE or an empty range. */
void sl_field_put_text (JsonObject *object, const char *key, const char *text);
void sl_field_put_number (JsonObject *object, const char *key, gint64 number);
void sl_field_put_switch (JsonObject *object, const char *key, gboolean is_on);
void sl_field_put_range (JsonObject *object, SlRange range);

/* Each returns the new object, which @object or its list owns. */
JsonObject *sl_field_put_object (JsonObject *object, const char *key);
JsonObject *sl_field_append_object (JsonObject *object, const char *key);
void sl_field_append_text (JsonObject *object, const char *key, const char *text);

/* How one file is read. */
void sl_fields_read_options (SlFields input, SlReadOptions *options);
void sl_fields_write_options (JsonObject *input, const SlReadOptions *options);

/* The two halves of a view, in its outermost object. Paths count from @folder, or are absolute
 * where that is NULL. */
void sl_fields_read_inputs (SlFields root, const char *folder, GArray *ingredients);
void sl_fields_write_inputs (JsonObject *root, const char *folder, const GArray *ingredients);
void sl_fields_read_state (SlFields root, SlViewState *state);
void sl_fields_write_state (JsonObject *root, const SlViewState *state);

/* The outermost object of @text. If that is damaged, this adds a warning and puts together whatever
 * inputs, notes and view are whole. */
JsonObject *sl_salvage (GString *text, const char *file, SlProblems *problems);
