#pragma once

#include "readers/perfetto/sl-protobuf.h"

/* The descriptions of a producer's own messages, which Chrome writes into its traces. Types are
 * known by numbers of ours. */
typedef struct _SlSchema SlSchema;

#define SL_TYPE_UNKNOWN 0
#define SL_TYPE_OF_EVENTS 1

/* As in descriptor.proto. */
typedef enum
{
  SL_PROTO_UNKNOWN = 0,
  SL_PROTO_DOUBLE = 1,
  SL_PROTO_FLOAT = 2,
  SL_PROTO_UINT64 = 4,
  SL_PROTO_FIXED64 = 6,
  SL_PROTO_BOOL = 8,
  SL_PROTO_STRING = 9,
  SL_PROTO_MESSAGE = 11,
  SL_PROTO_ENUM = 14,
  SL_PROTO_SFIXED32 = 15,
  SL_PROTO_SINT32 = 17,
  SL_PROTO_SINT64 = 18,
} SlProtoKind;

/* A field of a message, or a value of an enum. */
typedef struct
{
  const char *name; /* NULL if it is unknown; it may not be UTF-8 */
  SlProtoKind kind;
  guint32 type;
} SlSchemaMember;

SlSchema *sl_schema_new (void);
void sl_schema_free (SlSchema *schema);
gsize sl_schema_get_memory (SlSchema *schema);

/* Takes in an ExtensionDescriptor. */
void sl_schema_add (SlSchema *schema, SlSlice descriptor);
SlSchemaMember sl_schema_find (SlSchema *schema, guint32 type, guint32 number);
