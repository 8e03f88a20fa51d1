#pragma once

#include "readers/perfetto/sl-schema.h"
#include "readers/perfetto/sl-sequences.h"

/* Writes the values of an event as JSON. What nests too deep or grows too long becomes "…". */

typedef struct
{
  GString *out;
  const SlGeneration *generation; /* may be NULL */
  SlSchema *schema;
  gsize limit; /* for the length of the output */
  guint depth;
} SlValueWriter;

SlSlice sl_annotation_get_name (SlSlice annotation, const SlGeneration *generation);
void sl_value_writer_add_annotation (SlValueWriter *writer, SlSlice annotation);
void sl_value_writer_add_text (SlValueWriter *writer, SlSlice text);

/* A field that @member describes, if that has a name. */
void sl_value_writer_add_field (SlValueWriter *writer,
                                const SlProtoField *field,
                                SlSchemaMember member);
