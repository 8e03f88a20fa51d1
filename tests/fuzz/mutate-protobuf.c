/* Most changes to raw bytes break the lengths around them, and the reader then skips the packet.
 * These change one field, and keep the lengths right as long as the result fits. */

#include "readers/perfetto/sl-protobuf.h"

#define ROOM_TO_GROW 32
#define MAX_DEPTH 20
#define LARGEST_FIELD_NUMBER 120

gsize LLVMFuzzerMutate (guint8 *data, gsize size, gsize max_size);
gsize LLVMFuzzerCustomMutator (guint8 *data, gsize size, gsize max_size, guint seed);

static void mutate_message (SlSlice message, guint depth, GRand *dice, GString *out);

static void
write_varint (guint64 value, GString *out)
{
  for (; value >= 0x80; value >>= 7)
    g_string_append_c (out, (char) (value | 0x80));
  g_string_append_c (out, (char) value);
}

static void
write_field (const SlProtoField *field, GString *out)
{
  guint64 bits = GUINT64_TO_LE (field->value);

  write_varint ((guint64) field->number << 3 | field->wire, out);
  if (field->wire == SL_WIRE_VARINT)
    write_varint (field->value, out);
  else if (field->wire == SL_WIRE_BYTES)
    {
      write_varint (field->bytes.length, out);
      g_string_append_len (out, field->bytes.data, (gssize) field->bytes.length);
    }
  else
    g_string_append_len (out, (const char *) &bits, field->wire == SL_WIRE_FIXED64 ? 8 : 4);
}

/* Small numbers meet the ids of other packets, and those by a power of two meet limits. */
static guint64
mutate_number (guint64 value, GRand *dice)
{
  switch (g_rand_int_range (dice, 0, 4))
    {
    case 0:
      return (guint64) g_rand_int_range (dice, -1, 12);
    case 1:
      return ((guint64) 1 << g_rand_int_range (dice, 0, 64)) - g_rand_int (dice) % 2;
    default:
      LLVMFuzzerMutate ((guint8 *) &value, sizeof value, sizeof value);
      return value;
    }
}

static void
mutate_bytes (SlSlice bytes, GString *out)
{
  gsize start = out->len;

  g_string_append_len (out, bytes.data, (gssize) bytes.length);
  g_string_set_size (out, out->len + ROOM_TO_GROW);
  g_string_truncate (out, start + LLVMFuzzerMutate ((guint8 *) out->str + start, bytes.length,
                                                    bytes.length + ROOM_TO_GROW));
}

/* NOLINTBEGIN(misc-no-recursion): as deep as MAX_DEPTH */
static void
mutate_field (SlProtoField field, guint depth, GRand *dice, GString *out)
{
  enum
  {
    DROP,
    REPEAT,
    RENUMBER,
    ADD_NUMBER,
    N_CHOICES = 16
  };
  g_autoptr (GString) inner = g_string_new (NULL);
  int choice = g_rand_int_range (dice, 0, N_CHOICES);
  guint32 other =
      (guint32) g_rand_int_range (dice, 1, LARGEST_FIELD_NUMBER) >> g_rand_int (dice) % 4;

  if (choice == DROP)
    return;
  if (choice == REPEAT || choice == ADD_NUMBER)
    write_field (&field, out);
  if (choice == ADD_NUMBER)
    field = (SlProtoField){ .wire = SL_WIRE_VARINT };
  if (choice == RENUMBER || choice == ADD_NUMBER)
    field.number = MAX (other, 1);
  if (choice != RENUMBER && field.wire == SL_WIRE_BYTES)
    {
      mutate_message (field.bytes, depth + 1, dice, inner);
      field.bytes = (SlSlice){ inner->str, inner->len };
    }
  else if (choice != RENUMBER)
    field.value = mutate_number (field.value, dice);
  write_field (&field, out);
}

static void
mutate_message (SlSlice message, guint depth, GRand *dice, GString *out)
{
  SlSlice rest = message;
  SlProtoField field;
  int count = 0;

  while (sl_proto_next (&rest, &field))
    count++;
  if (count == 0 || (rest.length > 0 && depth > 0) || depth == MAX_DEPTH)
    {
      mutate_bytes (message, out);
      return;
    }
  for (int chosen = g_rand_int_range (dice, 0, count); sl_proto_next (&message, &field); chosen--)
    if (chosen == 0)
      mutate_field (field, depth, dice, out);
    else
      write_field (&field, out);
}
/* NOLINTEND(misc-no-recursion) */

gsize
LLVMFuzzerCustomMutator (guint8 *data, gsize size, gsize max_size, guint seed)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (seed);
  g_autoptr (GString) out = g_string_new (NULL);

  if (g_rand_int_range (dice, 0, 4) == 0)
    return LLVMFuzzerMutate (data, size, max_size);
  mutate_message ((SlSlice){ (const char *) data, size }, 0, dice, out);
  memcpy (data, out->str, MIN (out->len, max_size));
  return MIN (out->len, max_size);
}
