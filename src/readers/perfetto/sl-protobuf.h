#pragma once

#include "base/sl-json.h"

/* Protobuf's wire format. Each function takes from the start of a slice, and takes nothing if it
 * returns FALSE. So a message is sound if nothing is left of it then. */

typedef enum
{
  SL_WIRE_VARINT = 0,
  SL_WIRE_FIXED64 = 1,
  SL_WIRE_BYTES = 2,
  SL_WIRE_FIXED32 = 5,
} SlWire;

/* All zeros is a missing field. */
typedef struct
{
  guint32 number;
  SlWire wire;
  guint64 value; /* 0 for bytes */
  SlSlice bytes; /* without data for a number */
} SlProtoField;

#define SL_MAX_VARINT_SIZE 10

/* The byte after the varint at @p, or NULL. */
G_ALWAYS_INLINE static inline const char *
sl_proto_read_varint (const char *p, const char *end, guint64 *value)
{
  guint64 sum = 0;
  guint64 stops;

  if (G_LIKELY (p < end && (guint8) *p < 0x80))
    {
      *value = (guint8) *p;
      return p + 1;
    }
  if (G_LIKELY (end - p >= 8) && (stops = ~sl_load_word (p) & 0x8080808080808080U) != 0)
    {
      /* Keeps the bytes up to the first without the top bit, and closes the gaps between them. */
      sum = sl_load_word (p) & (stops ^ (stops - 1)) & 0x7f7f7f7f7f7f7f7fU;
      sum = (sum & 0x007f007f007f007fU) | (sum & 0x7f007f007f007f00U) >> 1;
      sum = (sum & 0x00003fff00003fffU) | (sum & 0x3fff00003fff0000U) >> 2;
      *value = (sum & 0x0fffffffU) | (sum & 0x0fffffff00000000U) >> 4;
      return p + __builtin_ctzll (stops) / 8 + 1;
    }
  for (guint shift = 0; p < end && shift < 7 * SL_MAX_VARINT_SIZE; shift += 7)
    {
      sum |= (guint64) (*p & 0x7f) << shift;
      if ((guint8) *p++ < 0x80)
        {
          *value = sum;
          return p;
        }
    }
  return NULL;
}

static inline const char *
sl_proto_read_fixed (const char *p, const char *end, gsize size, guint64 *value)
{
  guint64 bits = 0;

  if ((gsize) (end - p) < size)
    return NULL;
  memcpy (&bits, p, size);
  *value = GUINT64_FROM_LE (bits);
  return p + size;
}

/* Takes the first field, whose @tag ends at @p. */
G_ALWAYS_INLINE static inline gboolean
sl_proto_take_value (SlSlice *message, guint64 tag, const char *p, SlProtoField *field)
{
  const char *end = message->data + message->length;
  guint64 value = 0;

  if ((tag & 7) == SL_WIRE_VARINT || (tag & 7) == SL_WIRE_BYTES)
    p = sl_proto_read_varint (p, end, &value);
  else if ((tag & 7) == SL_WIRE_FIXED64 || (tag & 7) == SL_WIRE_FIXED32)
    p = sl_proto_read_fixed (p, end, (tag & 7) == SL_WIRE_FIXED64 ? 8 : 4, &value);
  else
    return FALSE;
  if (p == NULL || ((tag & 7) == SL_WIRE_BYTES && value > (gsize) (end - p)))
    return FALSE;
  *field = (SlProtoField){ (guint32) (tag >> 3), tag & 7, .value = value };
  if (field->wire == SL_WIRE_BYTES)
    {
      field->bytes = (SlSlice){ p, value };
      field->value = 0;
      p += value;
    }
  *message = (SlSlice){ p, (gsize) (end - p) };
  return TRUE;
}

G_ALWAYS_INLINE static inline gboolean
sl_proto_next (SlSlice *message, SlProtoField *field)
{
  const char *p;
  guint64 tag;

  if (message->length == 0)
    return FALSE;
  p = sl_proto_read_varint (message->data, message->data + message->length, &tag);
  return p != NULL && tag >> 3 != 0 && tag <= G_MAXUINT32 &&
         sl_proto_take_value (message, tag, p, field);
}

/* Takes the first field only if it has @wire and @number, which is below 16. Given constants, the
 * caller's tests of which field it is compile to nothing. */
G_ALWAYS_INLINE static inline gboolean
sl_proto_next_if (SlSlice *message, guint32 number, SlWire wire, SlProtoField *field)
{
  guint32 tag = number << 3 | wire;

  return message->length > 0 && (guint8) *message->data == tag &&
         sl_proto_take_value (message, tag, message->data + 1, field);
}

/* The next field that has @number. */
static inline gboolean
sl_proto_find (SlSlice *message, guint32 number, SlProtoField *field)
{
  while (sl_proto_next (message, field))
    if (field->number == number)
      return TRUE;
  return FALSE;
}

/* Puts the last field of each number below @count at that index of @fields. */
static inline void
sl_proto_index (SlSlice message, SlProtoField *fields, guint count)
{
  memset (fields, 0, count * sizeof *fields);
  for (SlProtoField field; sl_proto_next (&message, &field);)
    if (field.number < count)
      fields[field.number] = field;
}

static inline SlProtoField
sl_proto_get (SlSlice message, guint32 number)
{
  SlProtoField last = { 0 };

  for (SlProtoField field; sl_proto_find (&message, number, &field);)
    last = field;
  return last;
}

/* Walks the numbers of a repeated field, packed or not. */
typedef struct
{
  SlSlice rest;
  guint32 number;
  SlWire wire; /* of packed ones */
  SlSlice packed;
} SlProtoList;

static inline gboolean
sl_proto_list_next (SlProtoList *list, guint64 *value)
{
  for (SlProtoField field;; list->packed = field.bytes)
    {
      const char *end = list->packed.length > 0 ? list->packed.data + list->packed.length : NULL;
      const char *p = end == NULL ? NULL
                      : list->wire == SL_WIRE_VARINT
                          ? sl_proto_read_varint (list->packed.data, end, value)
                          : sl_proto_read_fixed (list->packed.data, end, 8, value);

      list->packed = (SlSlice){ p, p != NULL ? (gsize) (end - p) : 0 };
      if (p != NULL)
        return TRUE;
      if (!sl_proto_find (&list->rest, list->number, &field))
        return FALSE;
      *value = field.value;
      if (field.wire != SL_WIRE_BYTES)
        return TRUE;
    }
}

static inline SlProtoList
sl_proto_list (SlSlice message, guint32 number, SlWire wire)
{
  return (SlProtoList){ message, number, .wire = wire };
}

static inline double
sl_proto_to_double (guint64 bits)
{
  double value;

  memcpy (&value, &bits, sizeof value);
  return value;
}
