#include "readers/perfetto/sl-schema.h"

#include "base/sl-interner.h"
#include "base/sl-vector.h"

#define MAX_DEPTH 16
#define MAX_NAME_LENGTH 200

enum
{
  NAME = 1, /* of each thing that has one */
  DESCRIPTOR_SET = 1,
  SET_FILE = 1,
  FILE_PACKAGE = 2,
  ENUM_VALUE = 2,
  VALUE_NUMBER = 2,
};

enum
{
  FIELD_EXTENDEE = 2,
  FIELD_NUMBER = 3,
  FIELD_KIND = 5,
  FIELD_TYPE = 6,
  N_FIELD_FIELDS
};

/* Where a file or a message has each of these. */
typedef struct
{
  guint32 fields;
  guint32 messages;
  guint32 enums;
  guint32 extensions;
} Contents;

static const Contents of_file = { 0, 4, 5, 7 };
static const Contents of_message = { 2, 3, 4, 6 };

struct _SlSchema
{
  SlInterner *names; /* a type's number is that of its full name */
  SlInterner *keys;  /* a type and a number */
  SlVector members;
};

static const SlInterned *
intern (SlSchema *self, SlSlice text)
{
  return sl_interner_add (self->names, text.data != NULL ? text.data : "", text.length);
}

static void
add_member (SlSchema *self, guint32 type, guint32 number, SlSchemaMember member)
{
  const guint32 key[] = { type, number };

  if (sl_interner_add (self->keys, key, sizeof key)->id == self->members.len)
    *sl_vector_push (&self->members, SlSchemaMember) = member;
}

SlSchema *
sl_schema_new (void)
{
  /* TrackEvent's own fields are described in no trace. */
  static const struct
  {
    guint32 number;
    const char *name;
  } known[] = {
    { 24, "cc_scheduler_state" },      { 25, "chrome_user_event" },
    { 26, "chrome_keyed_service" },    { 27, "chrome_legacy_ipc" },
    { 28, "chrome_histogram_sample" }, { 29, "chrome_latency_info" },
    { 32, "chrome_frame_reporter" },   { 35, "chrome_message_pump" },
    { 38, "chrome_mojo_event_info" },
  };
  SlSchema *self = g_new0 (SlSchema, 1);

  self->names = sl_interner_new_unshared ();
  self->keys = sl_interner_new_unshared ();
  intern (self, sl_slice_of (""));
  intern (self, sl_slice_of (".perfetto.protos.TrackEvent"));
  for (gsize i = 0; i < G_N_ELEMENTS (known); i++)
    add_member (self, SL_TYPE_OF_EVENTS, known[i].number,
                (SlSchemaMember){ known[i].name, .kind = SL_PROTO_MESSAGE });
  return self;
}

void
sl_schema_free (SlSchema *self)
{
  sl_interner_free (self->names);
  sl_interner_free (self->keys);
  sl_vector_clear (&self->members);
  g_free (self);
}

gsize
sl_schema_get_memory (SlSchema *self)
{
  return sl_interner_get_memory (self->names) + 2 * sl_interner_get_memory (self->keys);
}

static void
add_field (SlSchema *self, guint32 type, SlSlice field)
{
  SlProtoField fields[N_FIELD_FIELDS];

  sl_proto_index (field, fields, N_FIELD_FIELDS);
  type =
      fields[FIELD_EXTENDEE].number != 0 ? intern (self, fields[FIELD_EXTENDEE].bytes)->id : type;
  if (type != SL_TYPE_UNKNOWN)
    add_member (self, type, (guint32) fields[FIELD_NUMBER].value,
                (SlSchemaMember){ intern (self, fields[NAME].bytes)->bytes,
                                  (SlProtoKind) (fields[FIELD_KIND].value & 0x1f),
                                  intern (self, fields[FIELD_TYPE].bytes)->id });
}

static guint32
enter (SlSchema *self, GString *scope, SlSlice name)
{
  if (name.length > 0)
    g_string_append_len (g_string_append_c (scope, '.'), name.data,
                         (gssize) MIN (name.length, MAX_NAME_LENGTH));
  return intern (self, (SlSlice){ scope->str, scope->len })->id;
}

static void
add_enum (SlSchema *self, GString *scope, SlSlice message)
{
  guint32 type = enter (self, scope, sl_proto_get (message, NAME).bytes);

  for (SlProtoField value; type != SL_TYPE_UNKNOWN && sl_proto_find (&message, ENUM_VALUE, &value);)
    add_member (
        self, type, (guint32) sl_proto_get (value.bytes, VALUE_NUMBER).value,
        (SlSchemaMember){ .name = intern (self, sl_proto_get (value.bytes, NAME).bytes)->bytes });
}

static void
add_contents (SlSchema *self,
              GString *scope,
              SlSlice message,
              guint depth) /* NOLINT(misc-no-recursion) */
{
  const Contents *contents = depth == 0 ? &of_file : &of_message;
  guint32 type =
      enter (self, scope, sl_proto_get (message, depth == 0 ? FILE_PACKAGE : NAME).bytes);
  gsize length = scope->len;

  for (SlProtoField field; sl_proto_next (&message, &field); g_string_truncate (scope, length))
    if (field.number == contents->fields || field.number == contents->extensions)
      add_field (self, type, field.bytes);
    else if (field.number == contents->enums)
      add_enum (self, scope, field.bytes);
    else if (field.number == contents->messages && depth < MAX_DEPTH)
      add_contents (self, scope, field.bytes, depth + 1);
}

void
sl_schema_add (SlSchema *self, SlSlice descriptor)
{
  g_autoptr (GString) scope = g_string_new (NULL);
  SlSlice set = sl_proto_get (descriptor, DESCRIPTOR_SET).bytes;

  for (SlProtoField file; sl_proto_find (&set, SET_FILE, &file);)
    add_contents (self, g_string_truncate (scope, 0), file.bytes, 0);
}

SlSchemaMember
sl_schema_find (SlSchema *self, guint32 type, guint32 number)
{
  const guint32 key[] = { type, number };
  const SlInterned *entry = sl_interner_find (self->keys, key, sizeof key);

  return entry != NULL ? sl_vector_at (&self->members, SlSchemaMember, entry->id)
                       : (SlSchemaMember){ 0 };
}
