#include "readers/perfetto/sl-annotations.h"

#include "base/sl-decimal.h"

#define MAX_DEPTH 32
#define MAX_FIELDS 1000

enum
{
  NESTED_KIND = 1,
  NESTED_KEYS,
  NESTED_VALUES,
  NESTED_ITEMS,
  NESTED_INTEGER,
  NESTED_DOUBLE,
  NESTED_BOOL,
  NESTED_STRING,
  N_NESTED_FIELDS
};

enum
{
  KIND_DICTIONARY = 1,
  KIND_ARRAY = 2,
};

SlSlice
sl_annotation_get_name (SlSlice annotation, const SlGeneration *generation)
{
  SlProtoField id = sl_proto_get (annotation, SL_ANNOTATION_NAME_ID);

  return id.number != 0 ? sl_generation_get_text (generation, SL_INTERNED_ANNOTATION_NAME, id.value)
                        : sl_proto_get (annotation, SL_ANNOTATION_NAME).bytes;
}

void
sl_value_writer_add_text (SlValueWriter *self, SlSlice text)
{
  g_autofree char *valid =
      g_utf8_make_valid (text.data != NULL ? text.data : "", (gssize) text.length);

  sl_json_write_string (self->out, valid, -1);
}

/* FALSE, and a mark in place of the value, if it may not go on. Otherwise leave() must follow. */
static gboolean
enter (SlValueWriter *self)
{
  if (self->depth == MAX_DEPTH || self->out->len > self->limit)
    {
      g_string_append (self->out, "\"…\"");
      return FALSE;
    }
  self->depth++;
  return TRUE;
}

/* Starts the next member or element. FALSE if there is no room for one. */
static gboolean
go_on (SlValueWriter *self)
{
  char last = self->out->str[self->out->len - 1];

  if (self->out->len > self->limit)
    return FALSE;
  if (last != '{' && last != '[')
    g_string_append_c (self->out, ',');
  return TRUE;
}

static void
add_key (SlValueWriter *self, SlSlice key)
{
  sl_value_writer_add_text (self, key);
  g_string_append_c (self->out, ':');
}

static void
add_json (SlValueWriter *self, SlSlice text)
{
  g_autoptr (GString) copy = g_string_new_len (text.data, (gssize) text.length);

  /* At the very end of the text, a number would look cut off. */
  SlSlice value = sl_json_check (sl_json_pad_string (g_string_append_c (copy, '\n')));

  if (value.data != NULL)
    sl_json_write_strict (self->out, value);
  else
    sl_value_writer_add_text (self, text);
}

static gboolean
is_text (SlSlice bytes)
{
  for (gsize i = 0; i < bytes.length; i++)
    if ((guint8) bytes.data[i] < ' ' && (i == 0 || !g_ascii_isspace (bytes.data[i])))
      return FALSE;
  return g_utf8_validate_len (bytes.data, bytes.length, NULL);
}

static gboolean
is_message (SlSlice bytes)
{
  guint count = 0;

  for (SlProtoField field; count < MAX_FIELDS && sl_proto_next (&bytes, &field);)
    count++;
  return bytes.length == 0;
}

static void
add_number (SlValueWriter *self, const SlProtoField *field, SlSchemaMember member)
{
  const char *name = member.kind == SL_PROTO_ENUM
                         ? sl_schema_find (self->schema, member.type, (guint32) field->value).name
                         : NULL;
  guint32 bits = (guint32) field->value;
  float single;

  memcpy (&single, &bits, sizeof single);
  if (name != NULL)
    sl_value_writer_add_text (self, sl_slice_of (name));
  else if (member.kind == SL_PROTO_BOOL)
    g_string_append (self->out, field->value != 0 ? "true" : "false");
  else if (member.kind == SL_PROTO_DOUBLE || member.kind == SL_PROTO_FLOAT)
    sl_json_write_double (self->out, member.kind == SL_PROTO_FLOAT
                                         ? (double) single
                                         : sl_proto_to_double (field->value));
  else if (member.kind == SL_PROTO_SINT32 || member.kind == SL_PROTO_SINT64)
    sl_decimal_write (self->out, (gint64) ((field->value >> 1) ^ -(field->value & 1)), 0);
  else if (member.kind == SL_PROTO_UINT64 || member.kind == SL_PROTO_FIXED64)
    sl_decimal_write (self->out, field->value, 0);
  else
    sl_decimal_write (self->out,
                      member.kind == SL_PROTO_SFIXED32 ? (gint32) bits : (gint64) field->value, 0);
}

/* MAX_DEPTH bounds the recursion. */
/* NOLINTBEGIN(misc-no-recursion) */

/* Fields that repeat one after the other make an array. */
static void
add_message (SlValueWriter *self, SlSlice message, guint32 type)
{
  guint32 previous = 0;

  g_string_append_c (self->out, '{');
  for (SlProtoField field, next; sl_proto_next (&message, &field) && go_on (self);)
    {
      SlSchemaMember member = sl_schema_find (self->schema, type, field.number);
      g_autofree char *number = member.name == NULL ? g_strdup_printf ("%u", field.number) : NULL;
      SlSlice ahead = message;
      gboolean repeats = sl_proto_next (&ahead, &next) && next.number == field.number;

      if (field.number != previous)
        add_key (self, sl_slice_of (member.name != NULL ? member.name : number));
      if (field.number != previous && repeats)
        g_string_append_c (self->out, '[');
      sl_value_writer_add_field (self, &field, member);
      if (field.number == previous && !repeats)
        g_string_append_c (self->out, ']');
      previous = repeats ? field.number : 0;
    }
  g_string_append (self->out, previous != 0 ? "]}" : "}");
}

void
sl_value_writer_add_field (SlValueWriter *self, const SlProtoField *field, SlSchemaMember member)
{
  SlSlice bytes = field->bytes;
  g_autofree char *encoded = NULL;

  if (!enter (self))
    return;
  if (field->wire != SL_WIRE_BYTES)
    add_number (self, field, member);
  else if (member.kind == SL_PROTO_STRING || (member.kind != SL_PROTO_MESSAGE && is_text (bytes)))
    sl_value_writer_add_text (self, bytes);
  else if ((member.kind == SL_PROTO_MESSAGE || member.kind == SL_PROTO_UNKNOWN) &&
           is_message (bytes))
    add_message (self, bytes, member.type);
  else
    sl_json_write_string (
        self->out, encoded = g_base64_encode ((const guchar *) bytes.data, bytes.length), -1);
  self->depth--;
}

static void
add_nested (SlValueWriter *self, SlSlice nested)
{
  SlProtoField fields[N_NESTED_FIELDS];
  gboolean is_dictionary;
  SlSlice keys = nested;

  if (!enter (self))
    return;
  sl_proto_index (nested, fields, N_NESTED_FIELDS);
  is_dictionary = fields[NESTED_KIND].value == KIND_DICTIONARY;
  if (is_dictionary || fields[NESTED_KIND].value == KIND_ARRAY)
    {
      g_string_append_c (self->out, is_dictionary ? '{' : '[');
      for (SlProtoField key, value;
           sl_proto_find (&nested, is_dictionary ? NESTED_VALUES : NESTED_ITEMS, &value) &&
           go_on (self);)
        {
          if (is_dictionary)
            add_key (self, sl_proto_find (&keys, NESTED_KEYS, &key) ? key.bytes : (SlSlice){ 0 });
          add_nested (self, value.bytes);
        }
      g_string_append_c (self->out, is_dictionary ? '}' : ']');
    }
  else if (fields[NESTED_DOUBLE].number != 0)
    sl_json_write_double (self->out, sl_proto_to_double (fields[NESTED_DOUBLE].value));
  else if (fields[NESTED_BOOL].number != 0)
    g_string_append (self->out, fields[NESTED_BOOL].value != 0 ? "true" : "false");
  else if (fields[NESTED_STRING].number != 0)
    sl_value_writer_add_text (self, fields[NESTED_STRING].bytes);
  else
    sl_decimal_write (self->out, (gint64) fields[NESTED_INTEGER].value, 0);
  self->depth--;
}

static void
add_container (SlValueWriter *self, SlSlice annotation, guint32 kind)
{
  g_string_append_c (self->out, kind == SL_ANNOTATION_ENTRIES ? '{' : '[');
  for (SlProtoField inner; sl_proto_find (&annotation, kind, &inner) && go_on (self);)
    {
      if (kind == SL_ANNOTATION_ENTRIES)
        add_key (self, sl_annotation_get_name (inner.bytes, self->generation));
      sl_value_writer_add_annotation (self, inner.bytes);
    }
  g_string_append_c (self->out, kind == SL_ANNOTATION_ENTRIES ? '}' : ']');
}

/* FALSE if @field is no value. */
static gboolean
add_value (SlValueWriter *self, SlSlice annotation, const SlProtoField *field)
{
  switch (field->number)
    {
    case SL_ANNOTATION_BOOL:
      add_number (self, field, (SlSchemaMember){ .kind = SL_PROTO_BOOL });
      return TRUE;
    case SL_ANNOTATION_UNSIGNED:
      sl_decimal_write (self->out, field->value, 0);
      return TRUE;
    case SL_ANNOTATION_SIGNED:
      sl_decimal_write (self->out, (gint64) field->value, 0);
      return TRUE;
    case SL_ANNOTATION_DOUBLE:
      sl_json_write_double (self->out, sl_proto_to_double (field->value));
      return TRUE;
    case SL_ANNOTATION_STRING:
      sl_value_writer_add_text (self, field->bytes);
      return TRUE;
    case SL_ANNOTATION_STRING_ID:
      sl_value_writer_add_text (
          self, sl_generation_get_text (self->generation, SL_INTERNED_STRING, field->value));
      return TRUE;
    case SL_ANNOTATION_POINTER:
      g_string_append_printf (self->out, "\"0x%" G_GINT64_MODIFIER "x\"", field->value);
      return TRUE;
    case SL_ANNOTATION_NESTED:
      add_nested (self, field->bytes);
      return TRUE;
    case SL_ANNOTATION_JSON:
      add_json (self, field->bytes);
      return TRUE;
    case SL_ANNOTATION_ENTRIES:
    case SL_ANNOTATION_ELEMENTS:
      add_container (self, annotation, field->number);
      return TRUE;
    case SL_ANNOTATION_MESSAGE:
      sl_value_writer_add_field (self, field, (SlSchemaMember){ .kind = SL_PROTO_MESSAGE });
      return TRUE;
    default:
      return FALSE;
    }
}

void
sl_value_writer_add_annotation (SlValueWriter *self, SlSlice annotation)
{
  SlSlice rest = annotation;
  gboolean has_value = FALSE;

  if (!enter (self))
    return;
  for (SlProtoField field; !has_value && sl_proto_next (&rest, &field);)
    has_value = add_value (self, annotation, &field);
  if (!has_value)
    g_string_append (self->out, "null");
  self->depth--;
}

/* NOLINTEND(misc-no-recursion) */
